#include "tile_fitting.hpp"

#include <algorithm>

namespace upsweep::internal {
namespace {

constexpr std::uint32_t min_threads = 32;

/// The arrays of shaders/lib/tile_scan_shared.glsl, workgroup.glsl and look_back.glsl.
std::uint32_t shared_words(const Specialization& kernel, std::uint32_t element_words) {
    const TileShape& shape = kernel.shape;
    const std::uint32_t head_words = kernel.layout == KernelLayout::flat ? 0 : 1;
    const std::uint32_t item_words = element_words + head_words;
    const std::uint32_t window = kernel.has(feature::reproducible) ? shape.threads : element_words;
    const std::uint32_t slots = (shape.rows + 1) * shape.threads * element_words;
    // Only a compaction has a payload, and stages a word for each element.
    const std::uint32_t staged = kernel.payload_words != 0 ? shape.elements() : 0;
    const std::uint32_t items = shape.threads + shape.threads / 8;
    return slots + shape.threads * head_words + items * item_words + window + staged +
           shared_word_reserve;
}

}  // namespace

Specialization fit_tile(Specialization specialization, const TileShapes& wanted,
                        const KernelFactory& factory, std::uint32_t element_words) {
    const Capabilities& limits = factory.capabilities();
    const auto within_invocations = [&limits](TileShape shape) {
        while (shape.threads > limits.max_invocations) {
            shape.threads /= 2;
        }
        return shape;
    };
    TileShape& shape = specialization.shape;
    if (specialization.layout != KernelLayout::strided_axis &&
        !specialization.has(feature::reproducible)) {
        // With subgroups, shared memory holds only an item for each of them.
        shape = within_invocations(wanted.with_subgroups);
        specialization.lanes = factory.lanes_for(shape.threads);
        if (specialization.lanes != 0) {
            return specialization;
        }
    }
    shape = within_invocations(wanted.without_subgroups);
    while (shape.threads > min_threads &&
           shared_words(specialization, element_words) * word_bytes > limits.max_shared_bytes) {
        (shape.rows > 1 ? shape.rows : shape.threads) /= 2;
    }
    return specialization;
}

LookBackGrid plan_look_back_grid(const KernelFactory& factory, bool gpu_count) {
    // Two dimensions of this many workgroups outnumber the tiles of any binding.
    constexpr std::uint32_t ample_workgroups = 8192;
    const Tuning& tuning = factory.tuning();
    const std::uint32_t max_workgroups = factory.capabilities().max_workgroups;
    if (gpu_count || max_workgroups < ample_workgroups) {
        return {feature::look_back | feature::several_tiles | feature::tickets,
                factory.max_partitions()};
    }
    return {feature::look_back | (tuning.tickets ? feature::tickets : 0), UINT32_MAX};
}

}  // namespace upsweep::internal
