#include <cstdlib>

#include "../gl/egl.hpp"
#include "dlopen.hpp"
#include "system.hpp"

namespace upsweep::standalone::detail {

GlProcedure find_vulkan() {
    // Outside a desktop session, Mesa's layer that reorders devices prints errors from Wayland.
    if (std::getenv("XDG_RUNTIME_DIR") == nullptr) {
        setenv("NODEVICE_SELECT", "1", 0);
    }
    return find_function("vkGetInstanceProcAddr", {"libvulkan.so.1", "libvulkan.so"});
}

std::vector<GlDisplay> gl_displays() {
    static const auto egl = find_function<GlLoader>("eglGetProcAddress", {"libEGL.so.1"});
    if (egl == nullptr) {
        return {};
    }
    const std::vector<GlDisplay> headless = headless_egl_displays(egl);
    return headless.empty() ? std::vector{default_egl_display(egl)} : headless;
}

Advice advice() {
    return {"on Debian or Ubuntu, install libvulkan1 and mesa-vulkan-drivers",
            "on Debian or Ubuntu, install mesa-vulkan-drivers",
            "on Debian or Ubuntu, install vulkan-validationlayers",
            "on Debian or Ubuntu, install libegl1, libegl-mesa0 and libgl1-mesa-dri"};
}

}  // namespace upsweep::standalone::detail
