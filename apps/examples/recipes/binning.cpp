// Bins splats by tile: a sort, its runs, a sum for each run and a dispatch's size, with no
// read-back.

#include <algorithm>

#include "host.hpp"

namespace {

using namespace upsweep;
using recipe::Host;
using recipe::must;

struct Bins {
    /// A key, a weight and an offset for each tile that has splats.
    Range first_keys;
    Range weights;
    Range offsets;
    Range count;
    /// For `vkCmdDispatchIndirect` or `glDispatchComputeIndirect`.
    Range workgroups;
};

// [chain]
/// A key has the tile in its high 16 bits, and the depth in its low ones.
Bins bin(Host& host, Range keys, Range weights, std::uint64_t count) {
    SortOptions with_weights;
    with_weights.payload_words = 1;
    ReduceOptions by_segment;
    by_segment.type = Type::f32;
    by_segment.layout = Layout::segments;
    by_segment.gpu_count = true;
    const Sort sort = must(Sort::create(host.device(), with_weights));
    const KeyRuns runs = must(KeyRuns::create(host.device()));
    const Reduce sum = must(Reduce::create(host.device(), by_segment));
    const DispatchSize one_for_each_tile = must(DispatchSize::create(host.device()));

    const Range scratch = host.allocate(
        std::max({sort.scratch_size(count), runs.scratch_size(count), sum.scratch_size(count)}));
    const Bins bins{host.allocate(count * 4), host.allocate(count * 4),
                    host.allocate(count * 4 + 4), host.allocate(4), host.allocate(12)};

    KeyRunsArguments tiles{keys, bins.first_keys, count, scratch, bins.count, bins.offsets};
    tiles.bits = BitRange{16, 32};
    ReduceArguments sums{weights, bins.weights, count, scratch};
    sums.segments = {bins.offsets, count};
    sums.gpu_count = bins.count;

    host.submit([&](Encoder& encoder) {
        must(sort.record(encoder, {keys, keys, count, scratch, weights, weights}));
        must(encoder.barrier());
        must(runs.record(encoder, tiles));
        must(encoder.barrier());
        must(sum.record(encoder, sums));
        must(one_for_each_tile.record(encoder, {bins.count, bins.workgroups, count}));
    });
    return bins;
}
// [/chain]

}  // namespace

int main() {
    standalone::Gpu gpu = must(standalone::open(Api::vulkan));
    Host host(gpu);
    const Range keys =
        host.upload<std::uint32_t>({0x70002, 0x20009, 0x70001, 0x50000, 0x20003, 0x70005});
    const Bins bins = bin(host, keys, host.upload<float>({1, 2, 4, 8, 16, 32}), 6);

    const auto first_keys = host.download<std::uint32_t>(bins.first_keys);
    const auto weights = host.download<float>(bins.weights);
    const auto offsets = host.download<std::uint32_t>(bins.offsets);
    const std::uint32_t tiles = host.download<std::uint32_t>(bins.count)[0];
    for (std::uint32_t i = 0; i < tiles; ++i) {
        std::cout << "tile " << (first_keys[i] >> 16) << ": splats " << offsets[i] << " to "
                  << offsets[i + 1] << ", weight " << weights[i] << '\n';
    }
    const auto workgroups = host.download<std::uint32_t>(bins.workgroups);
    std::cout << "workgroups " << workgroups[0] << ' ' << workgroups[1] << ' ' << workgroups[2]
              << '\n';
}
