#pragma once

#include "kernel_factory.hpp"

namespace upsweep::internal {

/// Shared memory that any kernel may need for its votes, its ticket and the driver's padding.
inline constexpr std::uint32_t shared_word_reserve = 32;

/// Sets the largest shape within `wanted` that the device allows, and the lanes that go with it.
/// `staged_words` is the shared memory that the kernel needs for each element, beyond the scan's.
void fit_tile(Specialization& specialization, const TileShapes& wanted,
              const KernelFactory& factory, std::uint32_t element_words,
              std::uint32_t staged_words);

/// How a look-back kernel's workgroups cover an input of up to `binding_capacity` elements.
struct LookBackGrid {
    /// `feature::look_back`, and the features that say how tiles are taken.
    std::uint32_t features = 0;
    std::uint32_t max_workgroups = 0;
    std::uint32_t capacity = 0;
};

/// With `must_loop`, or too few workgroups, a bounded grid loops over tickets.
LookBackGrid plan_look_back_grid(const KernelFactory& factory, std::uint32_t tile_elements,
                                 std::uint32_t binding_capacity, bool must_loop);

}  // namespace upsweep::internal
