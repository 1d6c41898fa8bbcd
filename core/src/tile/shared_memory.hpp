#pragma once

#include <algorithm>

#include "interface/sort.h"
#include "kernel/interface.hpp"
#include "upsweep/internal/tuning.hpp"

/// The shared memory of the kernels, in words. The planner tests hold it against their SPIR-V.
namespace upsweep::internal {

using SharedWords = std::uint32_t (*)(const Parameters& kernel, std::uint32_t value_words);

constexpr Parameters with_shape(Parameters kernel, const TileShape& shape, std::uint32_t lanes) {
    kernel.threads = shape.threads;
    kernel.runs = shape.runs;
    kernel.run_length = shape.run_length;
    kernel.holds = shape.method != Method::reloaded;
    kernel.shuffles = shape.method == Method::shuffled;
    kernel.lanes = lanes;
    return kernel;
}

constexpr std::uint32_t item_words(const Parameters& kernel, std::uint32_t value_words) {
    return value_words + (kernel.heads != Heads::none ? 1 : 0);
}

/// A workgroup's scan, and a reserve for votes, the ticket, idle arrays and a driver's padding.
constexpr std::uint32_t collective_words(const Parameters& kernel, std::uint32_t value_words) {
    const std::uint32_t reserve = 48 + 4 * value_words;
    const std::uint32_t groups = kernel.threads / kernel.lanes;
    return (groups + groups / (kernel.fan_in - 1)) * item_words(kernel, value_words) + reserve;
}

constexpr std::uint32_t scan_words(const Parameters& kernel, std::uint32_t value_words) {
    std::uint32_t words = collective_words(kernel, value_words);
    if (!kernel.shuffles) {
        words += (kernel.runs + 1) * kernel.threads * value_words;
        words += kernel.threads * item_words(kernel, value_words);
        words += kernel.heads != Heads::none ? kernel.threads : 0;
    }
    return words + (kernel.reproducible ? kernel.threads
                    : kernel.monotone   ? 2 * kernel.threads
                                        : 0);
}

constexpr std::uint32_t compact_words(const Parameters& kernel, std::uint32_t value_words) {
    return collective_words(kernel, value_words) + (kernel.subgroups() ? 0 : kernel.tile());
}

/// For each thread a value, an index and a deferred segment.
constexpr std::uint32_t crew_words(const Parameters& kernel, std::uint32_t value_words) {
    const std::uint32_t reserve = 48;
    return kernel.threads * (value_words + 2) + reserve;
}

constexpr std::uint32_t scatter_words(const Parameters& kernel, std::uint32_t value_words) {
    const std::uint32_t squad = kernel.subgroups() ? kernel.lanes : threads_in_squad;
    const std::uint32_t counters = kernel.threads / squad * radix;
    return collective_words(kernel, value_words) + 2 * radix +
           std::max(kernel.tile(), kernel.subgroups() ? counters : 2 * counters);
}

constexpr std::uint32_t merge_words(const Parameters& kernel, std::uint32_t key_words) {
    const std::uint32_t votes = 3;
    const std::uint32_t heads = 3 * kernel.tile() / 32 + 2;
    return (key_words + 1) * (kernel.tile() + kernel.runs + 1) + kernel.threads + heads + votes;
}

}  // namespace upsweep::internal
