#pragma once

#include "kernel_factory.hpp"

namespace upsweep::internal {

/// Shared memory that any kernel may need for its votes, its ticket and the driver's padding.
inline constexpr std::uint32_t shared_word_reserve = 32;

/// Adds the largest shape within `wanted` that the device allows, and the lanes that go with it.
Specialization fit_tile(Specialization specialization, const TileShapes& wanted,
                        const KernelFactory& factory, std::uint32_t element_words);

/// How a look-back kernel's workgroups cover its tiles.
struct LookBackGrid {
    /// `feature::look_back`, and the features that say how tiles are taken.
    std::uint32_t features = 0;
    std::uint32_t max_workgroups = 0;
};

/// Each tile has a workgroup, unless only the GPU knows the count or workgroups are scarce. Then a
/// bounded grid loops over tickets.
LookBackGrid plan_look_back_grid(const KernelFactory& factory, bool gpu_count);

}  // namespace upsweep::internal
