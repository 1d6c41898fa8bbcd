#include <algorithm>
#include <numeric>
#include <utility>

#include "operators.hpp"
#include "rig.hpp"
#include "support/results.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::test {
namespace {

using Extents = std::vector<std::uint64_t>;

/// The input's axes nest in `order`, from the innermost out.
Case nested(const Extents& shape, const std::vector<std::size_t>& order, std::int32_t axis = 0,
            std::uint32_t element_bytes = 4, std::uint32_t gap = 0) {
    return {.count = verify::count_of(shape),
            .shape = shape,
            .axis = axis,
            .distinct_keys = 50,
            .input_strides = verify::nested_strides(shape, element_bytes, order,
                                                    std::vector(shape.size(), gap))};
}

Case fortran(const Extents& shape, std::int32_t axis = 0, std::uint32_t element_bytes = 4) {
    std::vector<std::size_t> order(shape.size());
    std::iota(order.begin(), order.end(), 0);
    return nested(shape, order, axis, element_bytes);
}

/// Some fit a binding of 64 KiB, and have more axes than a kernel. The others are larger.
std::vector<Case> awkward_views(std::int32_t axis, std::uint32_t element_bytes = 4) {
    return {fortran(Extents(12, 2), axis, element_bytes),
            fortran({3, 2, 5, 2, 4, 3, 2, 2}, axis, element_bytes),
            fortran({2, 3, 2, 20, 2, 9, 2}, axis, element_bytes),
            fortran(Extents(7, 5), axis, element_bytes),
            nested({90, 2, 2, 2, 2, 2}, {5, 4, 3, 2, 1, 0}, axis, element_bytes, 4),
            fortran({41, 37, 43}, axis, element_bytes),
            nested({70, 130, 3}, {1, 0, 2}, axis, element_bytes)};
}

std::vector<Configuration> with_small_bindings(std::size_t share) {
    std::vector<Configuration> configurations = every_api_and_path(share);
    for (Configuration& configuration : configurations) {
        configuration.max_binding_bytes = 1 << 16;
    }
    return configurations;
}

TEST(AwkwardViews, AreScannedWhole) {
    for (const Configuration& configuration : with_small_bindings(0)) {
        const Rig rig(configuration, ScanOptions{.reverse = true, .strided = true});
        for (Case view : {fortran(Extents(12, 2)), fortran({3, 2, 5, 2, 4, 3, 2, 2}),
                          fortran({2, 3, 20, 2, 9, 2, 2})}) {
            view.total = true;
            EXPECT_TRUE(rig.passes(view));
            std::swap(view.input_strides, view.output_strides);
            EXPECT_TRUE(rig.passes(view));
        }
    }
}

TEST(AwkwardViews, AreScannedAlongAnAxis) {
    for (const Configuration& configuration : with_small_bindings(1)) {
        const Rig rig(
            configuration,
            ScanOptions{.layout = Layout::tensor_axis, .strided = true, .line_carries = true});
        for (const std::int32_t axis : {0, 1, -2, -1}) {
            for (Case view : awkward_views(axis)) {
                EXPECT_TRUE(rig.passes(view));
                std::swap(view.input_strides, view.output_strides);
                EXPECT_TRUE(rig.passes(view));
            }
        }
        // The second has lines long enough for tiles.
        for (Case view : {fortran(Extents(12, 2), 2), fortran({300, 2, 3, 2, 2, 2})}) {
            view.initial = Start::gpu;
            view.total = true;
            EXPECT_TRUE(rig.passes(view));
        }
    }
}

TEST(AwkwardViews, AreReducedWhole) {
    for (const Configuration& configuration : with_small_bindings(2)) {
        const Rig winner(configuration, ReduceOptions{.op = Op::argmax, .strided = true});
        const Rig sum(configuration, ReduceOptions{.strided = true});
        for (Case view : awkward_views(0)) {
            EXPECT_TRUE(sum.passes(view));
            // Ties go to the first in C order, whichever piece has it.
            for (view.distinct_keys = 50; view.distinct_keys < 100'000; view.distinct_keys *= 10) {
                EXPECT_TRUE(winner.passes(view));
            }
        }
        const Rig maps(configuration, ReduceOptions{.custom = integer_maps().gpu, .strided = true},
                       &integer_maps().cpu);
        for (const Case& view :
             {fortran(Extents(12, 2), 0, 8), fortran({3, 2, 5, 2, 4, 3, 2, 2}, 0, 8),
              fortran({130, 70}, 0, 8)}) {
            EXPECT_TRUE(maps.passes(view));
        }
    }
}

TEST(AwkwardViews, AreReducedAlongAnAxis) {
    for (const Configuration& configuration : with_small_bindings(3)) {
        const Rig winners(
            configuration,
            ReduceOptions{.op = Op::argmax, .layout = Layout::tensor_axis, .strided = true});
        const Rig sums(configuration,
                       ReduceOptions{.layout = Layout::tensor_axis, .strided = true});
        for (const std::int32_t axis : {0, 1, -2, -1}) {
            for (Case view : awkward_views(axis)) {
                EXPECT_TRUE(winners.passes(view));
                EXPECT_TRUE(sums.passes(view));
                view.initial = Start::gpu;
                EXPECT_TRUE(sums.passes(view));
            }
        }
        const Case empty = {.shape = {70, 0, 130, 3}, .axis = 1, .output_strides = {4, 280, 36400}};
        EXPECT_TRUE(winners.passes(empty));
        EXPECT_TRUE(sums.passes(empty));
    }
}

/// Segments that are each a little shorter than a chunk, at every `period`-th place among empty
/// ones.
Words long_among_empty(std::uint32_t count, std::uint32_t period) {
    constexpr std::uint32_t length = 3000;
    Words offsets = {0};
    for (std::uint32_t segment = 0; segment < 200'000; ++segment) {
        const bool is_long = segment % period < 128 && offsets.back() + length <= count;
        offsets.push_back(offsets.back() + (is_long ? length : 0));
    }
    return offsets;
}

TEST(LongSegmentsAmongEmptyOnes, AreReducedInOrder) {
    constexpr std::uint32_t count = 600'000;
    for (Configuration configuration : every_api_and_path(4)) {
        for (const std::uint32_t workgroups : {0, 50}) {
            configuration.max_workgroups = workgroups;
            const Rig rig(configuration,
                          ReduceOptions{.custom = integer_maps().gpu, .layout = Layout::segments},
                          &integer_maps().cpu);
            for (const std::uint32_t period : {128, 1000}) {
                Words offsets = long_among_empty(count - 5000, period);
                std::ranges::for_each(offsets, [](std::uint32_t& offset) { offset += 4321; });
                EXPECT_TRUE(rig.passes({.count = count, .segments = offsets}));
            }
        }
    }
}

/// With this tuning, a workgroup that took them all would loop more often than Mesa 22 lets it.
TEST(LongSegmentsAmongEmptyOnes, AreSharedOutAmongWorkgroups) {
    constexpr std::uint32_t threads = 32;
    constexpr std::uint32_t length = 70'000;
    for (const Target& target : api_targets()) {
        standalone::Gpu& device = gpu(target);
        internal::DeviceProfile& profile = internal::Access::backend(device.device()).profile();
        internal::Tuning tuning = internal::tuning_for(profile);
        tuning.one_word.row_reduction = {internal::Threads{threads}, internal::Vectors{1},
                                         internal::VectorLength{1}, internal::Method::held};
        tuning.ample_line_workgroups = tuning.max_line_workgroups = threads;
        const internal::Tuning* own = std::exchange(profile.tuning, &tuning);
        const auto sums =
            must(verify::Subject::create(device, ReduceOptions{.layout = Layout::segments}));
        profile.tuning = own;
        // They come first, or where one workgroup would find them if it took every 32nd task.
        for (const std::uint32_t period : {1U, threads * threads}) {
            Words offsets(1'500'000);
            for (std::uint32_t segment = 0; segment < offsets.size(); ++segment) {
                offsets[segment] = std::min((segment + period - 1) / period, threads) * length;
            }
            EXPECT_EQ(sums.run({.count = offsets.back(), .segments = offsets}).failure, "")
                << to_string(target) << ", period " << period;
        }
    }
}

}  // namespace
}  // namespace upsweep::test
