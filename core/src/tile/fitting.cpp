#include "tile/fitting.hpp"

#include <algorithm>

namespace upsweep::internal {
namespace {

constexpr std::uint32_t min_threads = 32;
constexpr std::uint32_t min_lanes = 4;
/// Each thread has a fixed cost in shared memory, so from here down a tile loses threads first.
constexpr std::uint32_t few_vectors = 4;

Parameters shrunk(const Capabilities& limits, Parameters kernel, SharedWords shared_words,
                  std::uint32_t value_words) {
    while (!fits(limits, kernel, shared_words, value_words)) {
        const bool spares_threads = kernel.threads > std::max(min_threads, kernel.lanes);
        const bool has_too_many = kernel.threads > limits.max_invocations;
        if (has_too_many || (spares_threads && kernel.vectors <= few_vectors)) {
            kernel.threads /= 2;
        } else if (kernel.vectors > 1) {
            kernel.vectors /= 2;
        } else {
            break;
        }
    }
    return kernel;
}

}  // namespace

std::uint32_t lanes_for(const Capabilities& limits, std::uint32_t threads) {
    const std::uint32_t lanes = limits.subgroup_size;
    return lanes >= min_lanes && threads != 0 && threads % lanes == 0 ? lanes : 1;
}

bool fits(const Capabilities& limits, const Parameters& kernel, SharedWords shared_words,
          std::uint32_t value_words) {
    return kernel.threads <= limits.max_invocations &&
           bytes_of_words(shared_words(kernel, value_words)) <= limits.max_shared_bytes;
}

Parameters fit_tile(const Capabilities& limits, const Parameters& kernel, const TileShapes& wanted,
                    SharedWords shared_words, std::uint32_t value_words) {
    if (const std::uint32_t lanes = lanes_for(limits, wanted.with_subgroups.threads); lanes > 1) {
        const Parameters fitted = shrunk(limits, with_shape(kernel, wanted.with_subgroups, lanes),
                                         shared_words, value_words);
        if (fitted.threads >= lanes && fits(limits, fitted, shared_words, value_words)) {
            return fitted;
        }
    }
    return shrunk(limits, with_shape(kernel, wanted.without_subgroups, 1), shared_words,
                  value_words);
}

std::uint32_t max_looping_workgroups(const KernelFactory& factory) {
    return std::min(factory.tuning().max_looping_workgroups, factory.limits().max_workgroups);
}

std::uint32_t multiprocessors(const KernelFactory& factory) {
    const std::uint32_t reported = factory.profile().multiprocessors;
    return reported != 0 ? reported : factory.tuning().fewest_multiprocessors;
}

std::uint32_t resident_workgroups(const KernelFactory& factory) {
    return std::min(2 * multiprocessors(factory), factory.limits().max_workgroups);
}

std::uint32_t plan_look_back(const KernelFactory& factory, const Polling& polling,
                             Parameters& kernel) {
    // Two dimensions of this many workgroups outnumber the tiles of any binding.
    constexpr std::uint32_t ample_workgroups = 16384;
    kernel.pass = Pass::single_pass;
    kernel.window = std::min(polling.window, kernel.threads);
    kernel.max_polls = polling.max_polls;
    kernel.several_tiles = kernel.gpu_count || factory.limits().max_workgroups < ample_workgroups;
    kernel.tickets = kernel.several_tiles || factory.tuning().tickets;
    kernel.atomic_status = factory.tuning().tickets;
    return kernel.several_tiles ? max_looping_workgroups(factory) : UINT32_MAX;
}

std::uint32_t misalignment_of(const Parameters& kernel, const Range& elements,
                              const Stored& element, std::uint32_t limit) {
    if (!kernel.aligns_tiles) {
        return 0;
    }
    // A reversed operation starts at the end, so its tiles start above that.
    const std::uint64_t start = elements.offset + (kernel.reverse ? elements.size : 0);
    for (const std::uint32_t words : {cache_line_words, quad_words, 1U}) {
        const std::uint32_t alignment = words * word_bytes;
        for (std::uint32_t misalignment = 0;
             misalignment < std::min(limit, alignment / element.unit_bytes()); ++misalignment) {
            const std::uint64_t bytes = std::uint64_t{misalignment} * element.bytes;
            if ((kernel.reverse ? start + bytes : start - bytes) % alignment == 0) {
                return misalignment;
            }
        }
    }
    return 0;
}

}  // namespace upsweep::internal
