#include "upsweep/internal/tuning.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "audit.hpp"
#include "shared_bytes.hpp"

namespace upsweep::test {
namespace {

using namespace internal;

TEST(Tuning, EachFamilyHasItsOwnRowOnEveryApi) {
    for (const Api api : {Api::vulkan, Api::gl, Api::gles}) {
        std::set<std::string> families;
        for (const DeviceClass device_class : all_device_classes) {
            DeviceProfile profile = large_profile(device_class);
            profile.capabilities.api = api;
            families.insert(tuning_for(profile).family);
        }
        EXPECT_EQ(families.size(), all_device_classes.size());
    }
}

TEST(Tuning, OnlySmallNvidiaGpusGetSmallerTilesThanTheOneThatWasTimed) {
    const auto items = [](const Tuning& row) {
        const TileShape& shape = row.one_word.flat.single_pass.with_subgroups;
        return shape.vectors * shape.vector_length;
    };
    DeviceProfile profile = large_profile(DeviceClass::nvidia);
    const Tuning& timed = tuning_for(profile);
    EXPECT_EQ(timed.evidence, Evidence::timed);
    profile.capabilities.name = "NVIDIA GeForce RTX 3060";
    profile.multiprocessors = 28;
    EXPECT_EQ(tuning_for(profile).evidence, Evidence::untried);
    EXPECT_EQ(items(tuning_for(profile)), items(timed));
    // A driver that does not tell may be a Tegra's.
    for (const std::uint32_t multiprocessors : {0, 2}) {
        profile.multiprocessors = multiprocessors;
        EXPECT_LE(items(tuning_for(profile)), 32);
    }
}

TEST(Tuning, AmdIntelAndAppleTakeTheSinglePassOnlyWhereItWasMeasured) {
    constexpr std::uint64_t count = 1 << 24;
    for (const DeviceClass family : all_device_classes) {
        for (const Api api : {Api::vulkan, Api::gl, Api::gles}) {
            DeviceProfile profile = large_profile(family);
            profile.capabilities.api = api;
            SCOPED_TRACE(to_string(profile));
            const FakeDevice fake(profile);
            const auto is_single = [](const auto& operation) {
                return explain(*operation, count).path == Path::single_pass;
            };
            const bool always = family == DeviceClass::nvidia;
            const bool measured =
                api == Api::vulkan && (family == DeviceClass::amd || family == DeviceClass::intel ||
                                       family == DeviceClass::apple);
            EXPECT_EQ(is_single(Scan::create(fake.device())), always || measured);
            EXPECT_EQ(is_single(Compact::create(fake.device())), always || measured);
            EXPECT_TRUE(std::ranges::all_of(fake.kernels(), [&](const KernelNote& kernel) {
                return always || kernel.parameters.pass != Pass::single_pass ||
                       (kernel.parameters.tickets && kernel.parameters.atomic_status);
            }));
            EXPECT_EQ(is_single(Scan::create(fake.device(), {.in_place = true})), always);
            EXPECT_EQ(is_single(Sort::create(fake.device())), always);
        }
    }
}

TEST(Tuning, OnlyTheOldestMalisGetWorkgroupsOf64) {
    DeviceProfile profile = large_profile(DeviceClass::mali);
    profile.capabilities.name = "Mali-T860 (Panfrost)";
    EXPECT_EQ(tuning_for(profile).two_words.one_workgroup.threads, 64);
    profile.capabilities.name = "Mali-G57";
    EXPECT_GT(tuning_for(profile).two_words.one_workgroup.threads, 64);
}

TEST(Tuning, AdrenoAndPowerVrUseNoSubgroupsEvenIfTheyHaveThem) {
    const auto uses_subgroups = [](DeviceClass family) {
        const FakeDevice fake(large_profile(family));
        for (const Algorithm algorithm : {Algorithm::multi_pass, Algorithm::single_pass}) {
            EXPECT_TRUE(Scan::create(fake.device(), {.algorithm = algorithm}));
            EXPECT_TRUE(Scan::create(
                fake.device(),
                {.type = Type::u64, .layout = Layout::head_flags, .algorithm = algorithm}));
            EXPECT_TRUE(Compact::create(fake.device(), {.algorithm = algorithm}));
            EXPECT_TRUE(Sort::create(fake.device(), {.algorithm = algorithm}));
        }
        return std::ranges::any_of(fake.kernels(), &KernelNote::subgroups);
    };
    EXPECT_FALSE(uses_subgroups(DeviceClass::adreno));
    EXPECT_FALSE(uses_subgroups(DeviceClass::powervr));
    EXPECT_TRUE(uses_subgroups(DeviceClass::xclipse));
}

TEST(Tuning, AFlawIsNamed) {
    const auto flaw_with = [](const TileShape& shape) {
        Tuning row = portable_tuning();
        row.two_words.segmented.single_pass.without_subgroups = shape;
        const char* flaw = flaw_of(row);
        return std::string(flaw != nullptr ? flaw : "none");
    };
    using testing::HasSubstr;
    EXPECT_EQ(flaw_with({Threads{64}, Vectors{8}, VectorLength{4}, Method::held}), "none");
    EXPECT_THAT(flaw_with({Threads{96}, Vectors{2}, VectorLength{2}, Method::held}),
                HasSubstr("power of two"));
    EXPECT_THAT(flaw_with({Threads{256}, Vectors{1}, VectorLength{2}, Method::held}),
                HasSubstr("threads"));
    EXPECT_THAT(flaw_with({Threads{128}, Vectors{16}, VectorLength{2}, Method::held}),
                HasSubstr("shared memory"));
    EXPECT_THAT(flaw_with({Threads{64}, Vectors{2}, VectorLength{8}, Method::held}),
                HasSubstr("length"));
    EXPECT_THAT(flaw_with({Threads{64}, Vectors{2}, VectorLength{2}, Method::shuffled}),
                HasSubstr("subgroups"));
}

TEST(Audit, FindsAKernelWithTooMuchSharedMemory) {
    DeviceProfile profile = minimal_profile();
    // A reproducible sum cannot do with less than its vectors' totals.
    const Planned scan(profile, ScanOptions{.type = Type::f32, .reproducible = true});
    EXPECT_GT(shared_bytes_of(scan.device().kernels().front()), 4 * 128 * 16);
    profile.capabilities.max_shared_bytes = 1024;
    const Planned sort(profile, SortOptions{});
    EXPECT_THAT(is_sound(sort, sort.call(100)).message(), testing::HasSubstr("shared memory"));
}

}  // namespace
}  // namespace upsweep::test
