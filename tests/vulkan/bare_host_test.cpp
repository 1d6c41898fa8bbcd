#include <algorithm>
#include <span>

#include "host_fixture.hpp"

namespace upsweep::test {
namespace {

using testing::Each;
using testing::Not;
using verify::Start;
using verify::Subject;

/// Vulkan 1.0, no features, and buffers with storage usage only: validation reports any use of
/// more.
class BareHost : public HostFixture {
protected:
    BareHost() : HostFixture(bare_vulkan_1_0_host()) {}

    void expect_right(const verify::AnyOptions& options, const verify::Case& description) {
        EXPECT_EQ(must(Subject::create(gpu, options)).run(description).failure, "")
            << verify::to_string(options);
    }

    standalone::Gpu gpu = attach_gpu(host(), spied_info());
};

TEST_F(BareHost, ScansIntegersOfBothWidthsAndFloats) {
    for (const Type type : {Type::i32, Type::f32, Type::u64}) {
        expect_right(ScanOptions{.type = type},
                     {.count = many, .initial = Start::gpu, .total = true});
    }
    expect_right(ScanOptions{.algorithm = Algorithm::single_pass}, {.count = many});
}

TEST_F(BareHost, RunsEveryOperationWithFiveCommandsAndNoOtherService) {
    const verify::Case counted = {.count = many, .gpu_count = many - 10};
    expect_right(ScanOptions{.gpu_count = true}, counted);
    expect_right(ReduceOptions{.gpu_count = true}, counted);
    expect_right(CompactOptions{.gpu_count = true}, counted);
    expect_right(SortOptions{.gpu_count = true}, counted);
    EXPECT_THAT(spy.distinct("vkCmd"),
                testing::UnorderedElementsAre("vkCmdBindPipeline", "vkCmdBindDescriptorSets",
                                              "vkCmdPushConstants", "vkCmdDispatch",
                                              "vkCmdPipelineBarrier"));
    EXPECT_THAT(
        spy.asked,
        Each(Not(testing::ContainsRegex("Queue|Wait|Fence|Memory|Buffer|Indirect|KHR$|EXT$|2$"))));
}

TEST_F(BareHost, GetsNoFeatureThatItDidNotEnable) {
    const Capabilities& capabilities = gpu.device().capabilities();
    EXPECT_EQ(capabilities.subgroup_size, 0);
    EXPECT_FALSE(capabilities.indirect_dispatch);
    EXPECT_TRUE(
        refused(Scan::create(gpu.device(), {.type = Type::f64}), ErrorCode::unsupported, "f64"));
}

TEST_F(BareHost, IsRefusedShadersThatNeedMore) {
    const auto declaring = [&](std::uint32_t capability) {
        constexpr std::uint32_t op_capability = 0x00020011;
        const verify::Words spirv = {0x07230203, 0x00010000,    0,         1, 0, op_capability,
                                     1,          op_capability, capability};
        return Kernel::create(gpu.device(), {.name = "demanding", .spirv = spirv});
    };
    EXPECT_TRUE(refused(declaring(10), ErrorCode::unsupported, "demanding uses f64"));
    EXPECT_TRUE(refused(declaring(61), ErrorCode::unsupported, "demanding uses subgroups"));
    EXPECT_EQ(spy.count("vkCreateShaderModule"), 0);
}

TEST_F(BareHost, StaysInsideItsRangesWithoutRobustAccess) {
    const Subject scan = must(Subject::create(gpu, ScanOptions{}));
    for (const std::uint64_t count : {std::uint64_t{0}, std::uint64_t{1}, many}) {
        const verify::Case odd = {.count = count,
                                  .offsets = {.input = 4, .output = 252, .scratch = 12, .small = 8},
                                  .initial = Start::total,
                                  .total = true};
        EXPECT_EQ(scan.run(odd).failure, "") << count;
    }
}

TEST_F(BareHost, ServesSmallerCountsFromOneScratchFullOfGarbage) {
    const Scan scan = must(Scan::create(gpu.device()));
    Sum largest(host(), scan, many);
    for (const std::uint64_t count : {many, many / 2, many / 9, std::uint64_t{5}}) {
        const Sum sum(host(), scan, count);
        ScanArguments arguments = sum.arguments();
        largest.fill(count);
        arguments.scratch = largest.arguments().scratch;
        must(gpu.run([&](Encoder& encoder) { return scan.record(encoder, arguments); }));
        EXPECT_TRUE(sum.is_right()) << count;
    }
}

TEST_F(BareHost, SplitsAScanThatIsLongerThanABindingAndRefusesSuchASort) {
    constexpr std::uint32_t binding_bytes = 1U << 24;
    spy.replace<&vkGetPhysicalDeviceProperties>([&](auto device, auto* properties) {
        vkGetPhysicalDeviceProperties(device, properties);
        properties->limits.maxStorageBufferRange = binding_bytes;
    });
    VkDeviceSize longest = 0;
    spy.replace<&vkUpdateDescriptorSets>(
        [&](auto device, std::uint32_t count, auto* writes, auto... copies) {
            for (const VkWriteDescriptorSet& write : std::span(writes, count)) {
                longest = std::max(longest, write.pBufferInfo->range);
            }
            vkUpdateDescriptorSets(device, count, writes, copies...);
        });
    standalone::Gpu small = attach_gpu(host(), spied_info());
    constexpr std::uint64_t count = binding_bytes / 4 + many;
    const Scan scan = must(Scan::create(small.device()));
    const Sum sum(host(), scan, count);
    const ScanArguments arguments = sum.arguments();
    must(small.run([&](Encoder& encoder) { return scan.record(encoder, arguments); }));
    EXPECT_TRUE(sum.is_right());
    EXPECT_THAT(longest, testing::AllOf(testing::Gt(0), testing::Le(binding_bytes)));

    const Sort sort = must(Sort::create(small.device()));
    EXPECT_LE(sort.max_count(), binding_bytes / 4);
    EXPECT_TRUE(refused(sort.check({arguments.input, arguments.output, count, arguments.scratch}),
                        ErrorCode::too_large, "count"));
}

}  // namespace
}  // namespace upsweep::test
