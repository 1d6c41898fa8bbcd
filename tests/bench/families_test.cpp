#include <gmock/gmock.h>

#include "disguise.hpp"
#include "invocation.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::bench {
namespace {

using verify::Family;

TEST(Families, AreEachADeviceOfTheReportWithTheSamePeerAndMethod) {
    const MockPeer peer(device_name(), answer("scan-u32/2^14"));
    const Invocation bench(
        {.cub = peer.path,
         .json = true,
         .rows = "scan-u32/2^14",
         .families = {Family::nvidia, Family::adreno, Family::nvidia, Family::own}});
    test::must(bench.status);
    const nlohmann::json devices = bench.devices();
    std::vector<std::string> families;
    for (const nlohmann::json& device : devices) {
        families.push_back(device.at("family"));
        EXPECT_EQ(device.at("name"), device_name());
        EXPECT_EQ(device.at("method").at("repeats"),
                  method_for(test::gpu(main_target()).device()).repeats);
        EXPECT_EQ(device.at("rows").at(0).at("cub_microseconds"), 8);
    }
    ASSERT_THAT(families, testing::ElementsAre("nvidia", "adreno", "own"));
    // The stateless path, and the multi-pass one.
    EXPECT_EQ(devices.at(0).at("rows").at(0).at("dispatches"), 1);
    EXPECT_EQ(devices.at(1).at("rows").at(0).at("dispatches"), 2);
    EXPECT_THAT(bench.log, testing::HasSubstr(") as adreno, median"));
}

TEST(Families, LeaveOutTheRowsThatHaveNoTuning) {
    EXPECT_TRUE(
        test::refused(Invocation({.filter = "/workgroup", .families = {Family::amd}}).status,
                      ErrorCode::invalid_argument, "no row"));
}

TEST(Disguise, GivesTheFamilysRowAndSubgroupsWhileItLives) {
    for (const Api api : test::apis()) {
        standalone::Gpu& gpu = test::gpu({api});
        test::ScopedProfile profile(gpu);
        profile->capabilities.subgroup_size = 32;
        const internal::Tuning* own = &internal::tuning_for(*profile);
        const auto lanes_as = [&](Family family) {
            const Disguise disguise(gpu.device(), family);
            return profile->capabilities.subgroup_size;
        };
        EXPECT_EQ(lanes_as(Family::own), 32);
        EXPECT_EQ(lanes_as(Family::adreno), 0);
        EXPECT_EQ(lanes_as(Family::nvidia), 32);
        EXPECT_EQ(lanes_as(Family::amd), api == Api::vulkan ? 32 : 0);
        EXPECT_EQ(&internal::tuning_for(*profile), own);

        const Disguise disguise(gpu.device(), Family::unknown);
        EXPECT_EQ(&internal::tuning_for(*profile), &internal::portable_tuning());
    }
}

}  // namespace
}  // namespace upsweep::bench
