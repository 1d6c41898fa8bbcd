#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "upsweep/span.hpp"

namespace upsweep::gl::detail {

/// Gives the text of a built-in module without the branches that the values of its specialization
/// constants rule out, and without the functions that only those call.
///
/// NVIDIA's compiler inlines and unrolls before it looks at constants, and takes four times as long
/// over a whole module.
std::string prune(std::string_view text, Span<std::uint32_t> specialization);

}  // namespace upsweep::gl::detail
