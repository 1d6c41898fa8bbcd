#pragma once

#include <cstdint>
#include <vector>

#include "upsweep/span.hpp"

namespace upsweep::internal {

/// Gives the valid module `spirv` with `values[i]` as the plain constant of specialization id i.
std::vector<std::uint32_t> specialize(Span<std::uint32_t> spirv, Span<std::uint32_t> values);

}  // namespace upsweep::internal
