#pragma once

#include <vector>

#include "gl_context.hpp"

/// No EGL display is ever terminated: the whole process shares them.
namespace upsweep::standalone::detail {

/// Those that need no window system: one for each device, GPUs first. Empty if EGL lacks the
/// extensions.
std::vector<GlDisplay> headless_egl_displays(GlLoader get_proc_address);

GlDisplay default_egl_display(GlLoader get_proc_address);

}  // namespace upsweep::standalone::detail
