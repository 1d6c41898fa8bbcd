#pragma once

#include <vector>

#include "gl_context.hpp"

/// What differs between operating systems. Each file in ../systems defines all of it.
namespace upsweep::standalone::detail {

/// `vkGetInstanceProcAddr`, or null without a Vulkan library. That library is never closed.
GlProcedure find_vulkan();

/// One for each device, GPUs first. Empty without a driver.
std::vector<GlDisplay> gl_displays();

/// What a user can do about each thing that may be missing.
struct Advice {
    const char* vulkan_loader;
    const char* vulkan_driver;
    const char* validation_layer;
    const char* gl_driver;
};

Advice advice();

}  // namespace upsweep::standalone::detail
