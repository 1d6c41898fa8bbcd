#pragma once

#include <algorithm>

#include "interface/sort_scatter.h"
#include "kernel/interface.hpp"
#include "upsweep/internal/tuning.hpp"

/// The shared memory of the kernels, in words. The planner tests hold it against their SPIR-V.
namespace upsweep::internal {

using SharedWords = std::uint32_t (*)(const Parameters& kernel, std::uint32_t value_words);

constexpr Parameters with_shape(Parameters kernel, const TileShape& shape, std::uint32_t lanes) {
    kernel.threads = shape.threads;
    kernel.vectors = shape.vectors;
    kernel.vector_length = shape.vector_length;
    kernel.in_registers = shape.method != Method::reloaded;
    kernel.tile_algorithm =
        shape.method == Method::shuffled ? TileAlgorithm::shuffles : TileAlgorithm::raking;
    kernel.lanes = lanes;
    return kernel;
}

/// A segmented scan's values come with the position of their first head.
constexpr std::uint32_t scanned_words(const Parameters& kernel, std::uint32_t value_words) {
    return value_words + (kernel.segmented ? 1 : 0);
}

/// The ranks of workgroup.glsl, and a reserve for votes, the ticket, idle arrays and a driver's
/// padding.
constexpr std::uint32_t basic_words(const Parameters& kernel, std::uint32_t value_words) {
    const std::uint32_t reserve = 44 + 4 * value_words;
    return kernel.threads / (kernel.subgroups() ? kernel.lanes : 32) + reserve;
}

/// Those, and a workgroup's scan.
constexpr std::uint32_t collective_words(const Parameters& kernel, std::uint32_t value_words) {
    const std::uint32_t subgroups = kernel.threads / kernel.lanes;
    const std::uint32_t upper_levels =
        kernel.strided ? 2 * subgroups / kernel.fan_in : subgroups / (kernel.fan_in - 1);
    return (subgroups + upper_levels) * scanned_words(kernel, value_words) +
           basic_words(kernel, value_words);
}

constexpr std::uint32_t scan_words(const Parameters& kernel, std::uint32_t value_words) {
    std::uint32_t words = collective_words(kernel, value_words);
    if (kernel.tile_algorithm == TileAlgorithm::raking) {
        words += (kernel.vectors + 1) * kernel.threads * value_words;
        words += kernel.threads * scanned_words(kernel, value_words);
        words += kernel.segmented ? kernel.threads : 0;
    }
    return words + (kernel.reproducible ? kernel.threads
                    : kernel.monotone   ? 2 * kernel.threads
                                        : 0);
}

constexpr std::uint32_t compact_words(const Parameters& kernel, std::uint32_t value_words) {
    return collective_words(kernel, value_words) +
           (kernel.subgroups() ? 0 : kernel.tile() + (kernel.in_registers ? kernel.threads : 0));
}

/// For each thread a value, an index and a deferred segment.
constexpr std::uint32_t line_reduction_words(const Parameters& kernel, std::uint32_t value_words) {
    return kernel.threads * (value_words + 2) + basic_words(kernel, 0);
}

constexpr std::uint32_t scatter_words(const Parameters& kernel, std::uint32_t value_words) {
    const std::uint32_t subgroups = kernel.threads / kernel.lanes;
    const std::uint32_t counters =
        kernel.threads / (kernel.subgroups() ? kernel.lanes : logical_lanes) * radix;
    return (subgroups + subgroups / 3) * value_words + basic_words(kernel, value_words) +
           2 * radix + std::max(kernel.tile(), kernel.subgroups() ? counters : 2 * counters);
}

constexpr std::uint32_t block_radix_words(const Parameters& kernel, std::uint32_t /*key_words*/) {
    // No less than workgroup.glsl keeps for raking, or for a scope.
    const std::uint32_t raking = kernel.threads + kernel.threads / 3 + 100;
    return std::max(kernel.tile(), kernel.threads / logical_lanes * radix) + raking +
           basic_words(kernel, 0);
}

constexpr std::uint32_t merge_words(const Parameters& kernel, std::uint32_t key_words) {
    const std::uint32_t votes = 3 + kernel.threads / 32;
    const std::uint32_t heads = 3 * kernel.tile() / 32 + 2;
    return (key_words + 1) * (kernel.tile() + kernel.vectors + 1) + kernel.threads + heads + votes;
}

}  // namespace upsweep::internal
