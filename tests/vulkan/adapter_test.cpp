#include "invented_adapter.hpp"

namespace upsweep::test {
namespace {

TEST_F(InventedAdapter, HasNoSubgroupsUnlessTheyAreSureToBeFull) {
    EXPECT_EQ(lanes(pretend({.vendor = intel})), 0);
    EXPECT_EQ(lanes(pretend({.vendor = amd, .min_size = 32, .max_size = 64, .sized_stages = 0})),
              0);
    vulkan::AttachInfo not_enabled = pretend({.vendor = intel, .min_size = 8, .max_size = 32});
    not_enabled.features = {};
    EXPECT_EQ(lanes(not_enabled), 0);
}

TEST_F(InventedAdapter, HasNoSubgroupsWithoutEachOperationOrOnVulkan10) {
    for (const auto missing :
         {VK_SUBGROUP_FEATURE_BASIC_BIT, VK_SUBGROUP_FEATURE_BALLOT_BIT,
          VK_SUBGROUP_FEATURE_SHUFFLE_BIT, VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT}) {
        EXPECT_EQ(lanes(pretend({.vendor = nvidia, .operations = 0xFFU ^ missing})), 0) << missing;
    }
    vulkan::AttachInfo old = pretend({.vendor = nvidia});
    old.adapter.api_version = VK_API_VERSION_1_0;
    EXPECT_EQ(lanes(old), 0);
}

TEST_F(InventedAdapter, IsNotGivenASubgroupOperationThatItLacks) {
    const auto device = must(vulkan::attach(
        pretend({.vendor = nvidia, .operations = 0xFF & ~VK_SUBGROUP_FEATURE_ARITHMETIC_BIT})));
    EXPECT_TRUE(refused(Kernel::create(device, lane_sums(), {.subgroups = true}),
                        ErrorCode::unsupported, "subgroup_arithmetic"));
}

TEST_F(InventedAdapter, TrustsAFixedWidth) {
    const vulkan::AttachInfo info = pretend({.vendor = nvidia});
    EXPECT_EQ(lanes(info), 32);
    EXPECT_EQ(request_of(info), Request());
}

TEST_F(InventedAdapter, AsksForFullSubgroupsAndForASizeWhereThereIsAChoice) {
    EXPECT_EQ(request_of(pretend({arm, 16, 16, 16})), Request({true, 0}));
    EXPECT_EQ(request_of(pretend({amd, 64, 32, 64})), Request({true, 32}));
    const vulkan::AttachInfo narrow = pretend({intel, 16, 8, 16});
    EXPECT_EQ(request_of(narrow), Request({true, 16}));
    EXPECT_EQ(must(vulkan::attach(narrow)).capabilities().max_invocations, 16 * 32);
}

TEST_F(InventedAdapter, IsRecommendedOnlyWhatItOffersAndUpsweepUses) {
    const auto recommended = [&](const InventedGpu& gpu) {
        return must(vulkan::recommended_features(pretend(gpu).adapter));
    };
    EXPECT_TRUE(recommended({amd, 64, 32, 64}).subgroup_size_control);
    EXPECT_FALSE(recommended({.vendor = arm, .min_size = 16, .max_size = 16, .operations = 1})
                     .subgroup_size_control);
    EXPECT_FALSE(recommended({amd}).subgroup_size_control);
    EXPECT_FALSE(recommended({amd}).push_descriptors);
}

TEST_F(InventedAdapter, IsRefusedAFeatureThatItDoesNotOffer) {
    vulkan::AttachInfo info = pretend({amd});
    spy.replace<&vkGetPhysicalDeviceFeatures>([](auto, auto* features) { *features = {}; });
    info.features = {.f64 = true};
    EXPECT_TRUE(refused(vulkan::attach(info), ErrorCode::unsupported, "features.f64"));
    info.features = {.subgroup_size_control = true};
    EXPECT_TRUE(refused(vulkan::attach(info), ErrorCode::unsupported, "features.subgroup_size"));
    info.features = {.push_descriptors = true};
    EXPECT_TRUE(refused(vulkan::attach(info), ErrorCode::unsupported, "features.push_descriptors"));
}

}  // namespace
}  // namespace upsweep::test
