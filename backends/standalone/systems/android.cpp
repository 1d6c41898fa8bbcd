#include "../gl/egl.hpp"
#include "dlopen.hpp"
#include "system.hpp"

namespace upsweep::standalone::detail {

GlProcedure find_vulkan() {
    return find_function("vkGetInstanceProcAddr", {"libvulkan.so"});
}

/// Android's EGL refuses every platform but its own, and has one display.
std::vector<GlDisplay> gl_displays() {
    static const auto egl = find_function<GlLoader>("eglGetProcAddress", {"libEGL.so"});
    if (egl == nullptr) {
        return {};
    }
    return {default_egl_display(egl)};
}

Advice advice() {
    return {"libvulkan.so comes with Android 7 and later", "try OpenGL ES on this device",
            "Android loads it only for an app that packages it",
            "Android has only OpenGL ES, and 3.1 not on every device"};
}

}  // namespace upsweep::standalone::detail
