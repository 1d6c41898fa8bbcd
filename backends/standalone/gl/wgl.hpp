#pragma once

#include <memory>

#include "gl_context.hpp"

namespace upsweep::standalone::detail {

/// The one `GlDisplay` of Windows: a hidden window, on the GPU that Windows gives the program.
std::unique_ptr<GlContext> create_wgl_context(Api api, bool debug);

}  // namespace upsweep::standalone::detail
