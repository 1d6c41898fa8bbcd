#pragma once

#include "kernel/factory.hpp"
#include "tile/shared_memory.hpp"

namespace upsweep::internal {

/// A usual batch of occlusion counters, which is one dispatch on every device.
inline constexpr std::uint32_t min_one_tile_count = 2048;

/// The subgroup size that a workgroup of this many threads can use, or 1.
std::uint32_t lanes_for(const Capabilities& limits, std::uint32_t threads);

bool fits(const Capabilities& limits, const Parameters& kernel, SharedWords shared_words,
          std::uint32_t value_words);

/// Adds the largest shape within `wanted` that the device allows, and the lanes that go with it.
Parameters fit_tile(const Capabilities& limits, const Parameters& kernel, const TileShapes& wanted,
                    SharedWords shared_words, std::uint32_t value_words);

/// The most workgroups of a kernel that loops over tiles.
std::uint32_t max_looping_workgroups(const KernelFactory& factory);
/// A lower bound.
std::uint32_t multiprocessors(const KernelFactory& factory);
/// The workgroups that surely run at once. Any more would make the stateless path quadratic.
std::uint32_t resident_workgroups(const KernelFactory& factory);

/// Makes the kernel one that looks back, and gives the most workgroups that it may have. Each tile
/// has a workgroup, unless only the GPU knows the count or workgroups are scarce. Then a bounded
/// grid loops over tickets.
std::uint32_t plan_look_back(const KernelFactory& factory, const Polling& polling,
                             Parameters& kernel);

/// How many elements before the first one the tiles should start, fewer than `limit`, so that their
/// vectors start on cache lines or at least on quads or words.
std::uint32_t misalignment_of(const Parameters& kernel, const Range& elements,
                              const Stored& element, std::uint32_t limit);

}  // namespace upsweep::internal
