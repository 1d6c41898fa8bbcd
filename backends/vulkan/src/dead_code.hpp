#pragma once

#include <cstdint>
#include <vector>

#include "upsweep/span.hpp"

namespace upsweep::internal {

/// Gives a specialized module without the blocks, functions and variables that its constants rule
/// out. It must be as glslang writes it, with no optimizer.
///
/// A module holds every path and layout, and drivers translate and inline all of it before they
/// fold a constant. That takes NVIDIA's as long as the kernel itself, and SwiftShader minutes.
std::vector<std::uint32_t> drop_dead_code(Span<std::uint32_t> module);

}  // namespace upsweep::internal
