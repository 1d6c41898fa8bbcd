#include <numeric>

#include "audit.hpp"
#include "support/results.hpp"
#include "verify/placement.hpp"

namespace upsweep::test {
namespace {

using Extents = std::vector<std::uint64_t>;
using verify::ByteStrides;

constexpr ScanOptions whole_scan = {.strided = true};
constexpr ScanOptions line_scan = {.layout = Layout::tensor_axis, .strided = true};
constexpr ReduceOptions whole_sum = {.strided = true};
constexpr ReduceOptions whole_argmax = {.op = Op::argmax, .strided = true};
constexpr ReduceOptions line_sum = {.layout = Layout::tensor_axis, .strided = true};
constexpr ReduceOptions line_argmax = {
    .op = Op::argmax, .layout = Layout::tensor_axis, .strided = true};

internal::DeviceProfile with_bindings_of(std::uint64_t bytes) {
    internal::DeviceProfile profile = large_profile(internal::DeviceClass::software);
    profile.capabilities.max_binding_bytes = bytes;
    return profile;
}

ByteStrides in_fortran_order(const Extents& shape) {
    ByteStrides strides(shape.size());
    std::exclusive_scan(shape.begin(), shape.end(), strides.begin(), std::int64_t{4},
                        std::multiplies());
    return strides;
}

Call view_of(const Extents& shape, ByteStrides input, std::int32_t axis = 0,
             ByteStrides output = {}) {
    return {{.count = verify::count_of(shape),
             .shape = shape,
             .axis = axis,
             .input_strides = std::move(input),
             .output_strides = std::move(output)}};
}

/// With bindings of 128 MiB.
std::size_t dispatches_for(const AnyOptions& options, const Call& view, bool carries = false) {
    const Planned planned(with_bindings_of(1 << 27), options);
    const Call call = planned.with_ranges(view, carries);
    EXPECT_TRUE(is_sound(planned, call)) << verify::to_string(options);
    return planned.record(call).notes.steps.size();
}

testing::AssertionResult is_too_scattered(const AnyOptions& options, const Call& view) {
    const Planned planned(with_bindings_of(1 << 27), options);
    return refused(planned.record(planned.with_ranges(view, false)).status, ErrorCode::too_large,
                   "shape: with these strides");
}

TEST(TransposedViews, AreRefusedWhereCOrderLeavesFewElementsInABinding) {
    constexpr ReduceOptions maps = {.type = Type::f32, .op = Op::affine2d, .strided = true};
    for (const AnyOptions& scan :
         {AnyOptions(whole_scan), with_algorithm(whole_scan, Algorithm::one_workgroup)}) {
        EXPECT_TRUE(is_too_scattered(scan, view_of({4096, 4096, 3}, {4 << 12, 4, 4 << 24})));
        EXPECT_TRUE(is_too_scattered(scan, view_of({16384, 16384}, {4, 4 << 14})));
        // To count these pieces one by one would take days.
        EXPECT_TRUE(is_too_scattered(scan, view_of({1ULL << 39, 2}, {0, 1 << 30})));
    }
    EXPECT_TRUE(is_too_scattered(maps, view_of({16384, 16384}, {24, 24 << 14})));
}

TEST(TransposedViews, TakeFewDispatchesWhereTheOrderIsFree) {
    for (const ReduceOptions& options : {whole_sum, whole_argmax}) {
        EXPECT_LE(dispatches_for(options, view_of({4096, 4096, 3}, {4 << 12, 4, 4 << 24})), 6);
        EXPECT_LE(dispatches_for(options, view_of({16384, 16384}, {4, 4 << 14})), 32);
    }
    const Extents cube = {640, 640, 640};
    for (const std::int32_t axis : {0, 1, 2}) {
        const Call planes = view_of({4096, 4096, 3}, {4 << 12, 4, 4 << 24}, axis);
        const Call fortran = view_of(cube, in_fortran_order(cube), axis);
        // Along the last axis, the scratch holds the carries of only so many lines at a time.
        EXPECT_LE(dispatches_for(line_scan, planes), axis == 2 ? 600 : 8);
        EXPECT_LE(dispatches_for(line_scan, fortran), 128);
        for (const ReduceOptions& options : {line_sum, line_argmax}) {
            EXPECT_LE(dispatches_for(options, planes), axis == 2 ? 96 : 8);
            EXPECT_LE(dispatches_for(options, fortran), 8);
        }
    }
}

TEST(TransposedViews, AreCutForTheInputAndTheOutputTogether) {
    EXPECT_LE(dispatches_for(line_scan, view_of({159, 2915, 6180}, {11660, 4, 1853940}, 1)),
              14'000);
}

TEST(ManyAxes, InFortranOrderTakeFewDispatchesIfTheyFitABinding) {
    for (const Extents& shape :
         {Extents(24, 2), Extents(15, 3), Extents{2, 3, 5, 2, 7, 4, 3, 2, 6, 5, 2, 9}}) {
        SCOPED_TRACE(testing::PrintToString(shape));
        const ByteStrides strides = in_fortran_order(shape);
        for (const AnyOptions& options :
             std::vector<AnyOptions>{whole_scan, whole_sum, whole_argmax}) {
            EXPECT_LE(dispatches_for(options, view_of(shape, strides)),
                      shape[0] == shape[1] ? 2 : 4);
        }
        for (std::int32_t axis = 0; axis < std::ssize(shape); ++axis) {
            EXPECT_LE(dispatches_for(line_sum, view_of(shape, strides, axis), true), 2) << axis;
            EXPECT_LE(dispatches_for(line_argmax, view_of(shape, strides, axis)), 2) << axis;
            EXPECT_LE(dispatches_for(line_scan, view_of(shape, strides, axis)), 256) << axis;
            EXPECT_EQ(dispatches_for(line_scan, view_of(shape, strides, axis, strides)), 1) << axis;
        }
    }
}

TEST(ManyAxes, GiveTheKernelTheLongest) {
    const Extents shape = {100'000, 2, 2, 2, 2, 2};
    const ByteStrides padded = {972, 324, 108, 36, 12, 4};
    EXPECT_LE(dispatches_for(whole_sum, view_of(shape, padded)), 16);
    EXPECT_LE(dispatches_for(whole_argmax, view_of(shape, padded)), 16);
    EXPECT_LE(dispatches_for(line_sum, view_of(shape, padded, -1)), 8);
    EXPECT_LE(dispatches_for(line_scan, view_of(shape, padded, -1)), 2);
}

TEST(EmptyTensors, TakeOnlyTheDispatchesThatTheirResultsNeed) {
    constexpr ScanOptions totals = {
        .layout = Layout::tensor_axis, .strided = true, .line_carries = true};
    const Extents shape = {3, 0, 1 << 20, 1 << 18};
    const ByteStrides strides = in_fortran_order({3, 1, 1 << 20, 1 << 18});
    EXPECT_EQ(dispatches_for(whole_scan, view_of(shape, strides)), 0);
    EXPECT_EQ(dispatches_for(whole_scan, view_of(shape, strides), true), 1);
    EXPECT_EQ(dispatches_for(whole_argmax, view_of(shape, strides)), 1);
    EXPECT_EQ(dispatches_for(totals, view_of(shape, strides, 2), true), 0);
    EXPECT_EQ(dispatches_for(line_sum, view_of(shape, strides, 2)), 0);

    // These results fill six bindings.
    const Call results =
        view_of({4096, 0, 16384, 3}, {4, 4, 4, 4}, 1, in_fortran_order({4096, 16384, 3}));
    EXPECT_LE(dispatches_for(line_sum, results), 8);
    EXPECT_LE(dispatches_for(line_argmax, results), 96);
}

/// Dense, with a pitch, as one field of a struct, and broadcast. Ranges are checked last, so a call
/// with none shows whether its view would be refused.
void expect_usual_strides_taken(const AnyOperation& operation, Layout layout, const Extents& shape,
                                std::int32_t axis) {
    const std::vector<std::size_t> order = {2, 1, 0};
    for (const ByteStrides& strides :
         {verify::nested_strides(shape, 4, order, {0, 0, 0}),
          verify::nested_strides(shape, 4, order, {0, 252, 4}),
          verify::nested_strides(shape, 4, order, {60, 0, 0}), ByteStrides{0, 0, 0}}) {
        const Call view = view_of(shape, strides, axis);
        const auto* scan = std::get_if<Scan>(&operation);
        const Result<void> status =
            scan != nullptr ? scan->check(verify::arguments_of(ScanOptions{.layout = layout}, view))
                            : std::get<Reduce>(operation).check(
                                  verify::arguments_of(ReduceOptions{.layout = layout}, view));
        EXPECT_TRUE(refused(status, ErrorCode::invalid_argument, "input: ")) << to_string(view);
    }
}

void expect_usual_views_taken(const AnyOperation& operation, Layout layout) {
    const auto axes = layout == Layout::flat ? std::vector{0} : std::vector{-3, -2, -1};
    for (Extents shape :
         {Extents{2, 3, 1ULL << 33}, {33, 2049, 1 << 20}, {3, 65537, 65537}, {4097, 4097, 4097}}) {
        do {
            for (const std::int32_t axis : axes) {
                expect_usual_strides_taken(operation, layout, shape, axis);
            }
        } while (std::ranges::next_permutation(shape).found);
    }
}

TEST(UsualStrides, AreNeverRefused) {
    for (const std::uint64_t binding : {1ULL << 16, 1ULL << 24, 1ULL << 27, 1ULL << 32}) {
        for (const AnyOptions& options : std::vector<AnyOptions>{
                 whole_scan, line_scan, with_algorithm(whole_scan, Algorithm::one_workgroup),
                 with_algorithm(line_scan, Algorithm::one_workgroup), whole_sum, line_sum}) {
            SCOPED_TRACE(verify::to_string(options) + ", " + std::to_string(binding));
            const FakeDevice fake(with_bindings_of(binding));
            const AnyOperation operation = must(create_operation(fake.device(), options));
            expect_usual_views_taken(operation, verify::layout_of(options));
        }
    }
}

}  // namespace
}  // namespace upsweep::test
