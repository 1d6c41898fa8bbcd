// What `create` refuses.

#include "custom_io.hpp"
#include "refusals.hpp"
#include "tag_stream.hpp"

namespace upsweep::test {
namespace {

TEST(Options, ThatClashOrNeedAMissingFeatureAreRefusedWithNothingCompiled) {
    const CustomOperator& lifted = tag_stream();
    const CustomOperator too_wide = {17, 17, lifted.pack, internal::kernel_stamp()};
    const CustomOperator without_shaders = {2, 2, {}, internal::kernel_stamp()};
    const CustomOperator stale = {2, 2, lifted.pack};
    const CustomOperator* functions = &custom_io();
    CustomOperator greedy = custom_io();
    greedy.load.reads |= 1U << 2;
    constexpr auto single_pass = Algorithm::single_pass;
    const std::vector<std::tuple<AnyOptions, ErrorCode, std::string>> rows = {
        {ScanOptions{.type = Type::f64}, unsupported, "type"},
        {ReduceOptions{.type = Type::f64}, unsupported, "type"},
        {ScanOptions{.type = static_cast<Type>(99)}, invalid, "type"},
        {ScanOptions{.op = Op::affine2d}, invalid, "op"},
        {ScanOptions{.layout = Layout::head_flags, .reverse = true}, unsupported, "reverse"},
        {ScanOptions{.layout = Layout::reset_list, .reverse = true}, unsupported, "reverse"},
        {ScanOptions{.layout = Layout::reset_list, .gpu_count = true}, unsupported, "gpu_count"},
        {ScanOptions{.layout = Layout::tensor_axis, .gpu_count = true}, unsupported, "gpu_count"},
        {ScanOptions{.reverse = true, .gpu_count = true}, unsupported, "gpu_count"},
        {ScanOptions{.reproducible = true}, unsupported, "reproducible"},
        {ScanOptions{.custom = &lifted, .in_place = true}, unsupported, "in_place"},
        {ScanOptions{.op = Op::max, .custom = &lifted}, invalid, "custom"},
        {ScanOptions{.custom = &too_wide}, invalid, "custom"},
        {ScanOptions{.custom = &without_shaders}, invalid, "shader"},
        {ScanOptions{.custom = &stale}, invalid, "custom"},
        {ScanOptions{.algorithm = single_pass}, unsupported, "algorithm"},
        {CompactOptions{.algorithm = single_pass}, unsupported, "algorithm"},
        {SortOptions{.algorithm = single_pass}, unsupported, "algorithm"},
        {SortOptions{.algorithm = Algorithm::one_workgroup}, unsupported, "algorithm"},
        {CompactOptions{.element_words = 0}, invalid, "element_words"},
        {CompactOptions{.element_words = 17}, invalid, "element_words"},
        {CompactOptions{.keep = Keep::less, .element_words = 2}, unsupported, "element_words"},
        {CompactOptions{.type = Type::vec4, .keep = Keep::less}, unsupported, "type"},
        {SortOptions{.type = Type::uvec4}, unsupported, "type"},
        {SortOptions{.payload_words = 17}, invalid, "payload_words"},
        {ScanOptions{.op = Op::argmax}, unsupported, "op"},
        {ScanOptions{.layout = Layout::segments, .reverse = true}, unsupported, "reverse"},
        {ScanOptions{.output_type = Type::u16}, unsupported, "output_type"},
        {ScanOptions{.type = Type::i8, .output_type = Type::u32}, unsupported, "output_type"},
        {ScanOptions{.type = Type::u8, .output_type = Type::i8}, unsupported, "output_type"},
        {ScanOptions{.output_type = Type::f32}, unsupported, "output_type"},
        {ScanOptions{.type = Type::u16, .output_type = Type::f16}, unsupported, "output_type"},
        {ScanOptions{.type = Type::u8, .output_type = Type::f64}, unsupported, "output_type"},
        {ScanOptions{.type = Type::f16, .output_type = Type::i32}, unsupported, "output_type"},
        {ScanOptions{.type = Type::f16, .output_type = Type::bf16}, unsupported, "output_type"},
        {ScanOptions{.type = Type::u8, .in_place = true, .output_type = Type::u32}, unsupported,
         "in_place"},
        {ScanOptions{.byte_flags = true}, invalid, "byte_flags"},
        {ScanOptions{.layout = Layout::head_flags, .strided = true}, unsupported, "strided"},
        {ScanOptions{.line_carries = true}, invalid, "line_carries"},
        {ScanOptions{.monotone = true}, unsupported, "monotone"},
        {ScanOptions{.type = Type::f32, .reverse = true, .monotone = true}, unsupported,
         "monotone"},
        {ScanOptions{.type = Type::f32, .reproducible = true, .monotone = true}, unsupported,
         "monotone"},
        {ReduceOptions{.layout = Layout::head_flags}, unsupported, "layout"},
        {ReduceOptions{.gpu_count = true, .layout = Layout::tensor_axis}, unsupported, "gpu_count"},
        {ReduceOptions{.layout = Layout::segments, .strided = true}, unsupported, "strided"},
        {ReduceOptions{.type = Type::vec4, .op = Op::argmin}, unsupported, "op"},
        {CompactOptions{.type = Type::u8, .element_words = 2}, unsupported, "element_words"},
        {CompactOptions{.type = Type::u64, .element_words = 2}, unsupported, "element_words"},
        {SortOptions{.type = Type::flag}, unsupported, "type"},
        {SortOptions{.layout = Layout::head_flags}, invalid, "layout"},
        {SortOptions{.gpu_count = true, .layout = Layout::tensor_axis}, unsupported, "gpu_count"},
        {TopKOptions{.type = Type::vec4}, unsupported, "type"},
        {TopKOptions{.payload_words = 17}, invalid, "payload_words"},
        {KeyRunsOptions{.type = Type::flag}, unsupported, "type"},
        {KeyRunsOptions{.algorithm = single_pass}, unsupported, "algorithm"},
        {HistogramOptions{}, invalid, "bins"},
        {HistogramOptions{1 << 22}, too_large, "bins"},
        {HistogramOptions{4, Type::f16}, unsupported, "type"},
        {HistogramOptions{4, Type::f64}, unsupported, "type"},
        {HistogramOptions{4, Type::uvec4}, unsupported, "type"},
        {HistogramOptions{4, Type::u8, functions}, invalid, "type"},
        {HistogramOptions{.bins = 4, .custom = &lifted}, invalid, "custom"},
        {CompactOptions{.custom = &lifted}, invalid, "custom"},
        {CompactOptions{.keep = Keep::less, .custom = functions}, invalid, "keep"},
        {CompactOptions{.byte_flags = true, .custom = functions}, invalid, "byte_flags"},
        {CompactOptions{.indices = true, .custom = functions}, invalid, "indices"},
        {ScanOptions{.type = Type::f32, .custom = functions}, invalid, "type"},
        {ScanOptions{.type = Type::u8, .custom = functions, .output_type = Type::u32}, unsupported,
         "type"},
        {ScanOptions{.custom = functions, .layout = Layout::head_flags}, unsupported, "layout"},
        {ScanOptions{.custom = functions, .in_place = true}, unsupported, "in_place"},
        {ScanOptions{.custom = functions, .strided = true}, unsupported, "strided"},
        {ReduceOptions{.custom = functions, .layout = Layout::segments}, unsupported, "layout"},
        {ScanOptions{.custom = &greedy}, unsupported, "custom"},
        {DispatchSizeOptions{0}, invalid, "items_per_workgroup"}};
    internal::DeviceProfile profile = minimal_profile();
    profile.capabilities.f64 = false;
    for (const auto& [options, code, name] : rows) {
        const FakeDevice device(profile);
        EXPECT_TRUE(refused(create_operation(device.device(), options), code, name + ": ")) << name;
        EXPECT_TRUE(device.kernels().empty()) << name;
    }
}

TEST(FlaggedElements, HaveTheSizeOfTheirTypeOnADeviceWithoutF64) {
    internal::DeviceProfile profile = card();
    profile.capabilities.f64 = false;
    for (std::size_t type = 0; type < verify::formats.size(); ++type) {
        SCOPED_TRACE(verify::formats.at(type).name);
        const Planned compact(profile, CompactOptions{static_cast<Type>(type)});
        expect_refusal(compact, invalid, "output",
                       [](Call& call) { --call.ranges["output"].size; });
    }
}

TEST(NarrowSums, NeedAnOutputTypeAndTheRefusalNamesBothChoices) {
    const FakeDevice fake(card());
    for (const Type type : {Type::u8, Type::i8, Type::u16, Type::i16}) {
        const std::string name = verify::format_of(type).name;
        const std::string choices = "such as " + name.substr(0, 1) + "64, or " + name + " to let";
        for (const Op op : {Op::add, Op::mul}) {
            EXPECT_TRUE(
                refused(Scan::create(fake.device(), {.type = type, .op = op}), invalid, choices));
            EXPECT_TRUE(refused(Reduce::create(fake.device(), {type, op}), invalid, choices));
        }
        EXPECT_TRUE(Reduce::create(fake.device(), {type, Op::max}));
    }
}

TEST(Creating, PassesOnTheFailureOfAnyKernel) {
    for (const AnyOptions& options : option_table()) {
        const std::size_t kernels = Planned(card(), options).device().kernels().size();
        ASSERT_GT(kernels, 0);
        for (std::size_t most = 0; most < kernels; ++most) {
            FakeDevice device(card());
            device.limit_kernels(most);
            EXPECT_TRUE(refused(create_operation(device.device(), options),
                                ErrorCode::out_of_memory, "no room"));
        }
    }
}

}  // namespace
}  // namespace upsweep::test
