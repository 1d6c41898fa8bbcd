#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "spirv_words.hpp"
#include "upsweep/internal/backend.hpp"

/// What a specialized module declares to its pipeline.
namespace upsweep::internal {

std::array<std::uint32_t, 3> workgroup_size(const std::vector<spirv::Instruction>& instructions);

/// Gives the module with its bindings moved to their slots, where all views of a written slot are
/// aliased and none is read-only. Its workgroup size is in the execution mode too, for
/// `DriverFault::workgroup_size_ignored`.
std::vector<std::uint32_t> settle_interface(Span<std::uint32_t> module,
                                            const std::optional<Wiring>& wiring);

}  // namespace upsweep::internal
