#pragma once

#include <algorithm>

#include "tile/fitting.hpp"
#include "tile/path_choice.hpp"

/// The limits within which a reduction takes one dispatch; see shaders/prefix/gathering.glsl.
namespace upsweep::internal {

/// The most batches of loads for each thread. 0 where workgroups do not wait for each other.
inline std::uint32_t gathered_batches(const KernelFactory& factory) {
    return choose_path(factory.profile(), Algorithm::automatic).allows_stateless
               ? factory.tuning().gathered_batches
               : 0;
}

/// Those that run at once.
inline std::uint32_t gathered_workgroups(const KernelFactory& factory, const Parameters& kernel) {
    constexpr std::uint32_t resident_threads = 1024;
    return gathered_batches(factory) == 0
               ? 1
               : std::min(multiprocessors(factory) * (resident_threads / kernel.threads),
                          factory.limits().max_workgroups);
}

}  // namespace upsweep::internal
