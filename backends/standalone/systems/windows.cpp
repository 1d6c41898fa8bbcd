#include <windows.h>

#include "../gl/wgl.hpp"
#include "system.hpp"

namespace upsweep::standalone::detail {

/// Beside the program or in System32, and never in the working folder.
GlProcedure find_vulkan() {
    HMODULE library = LoadLibraryExW(L"vulkan-1.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (library == nullptr) {
        return nullptr;
    }
    return reinterpret_cast<GlProcedure>(GetProcAddress(library, "vkGetInstanceProcAddr"));
}

std::vector<GlDisplay> gl_displays() {
    return {create_wgl_context};
}

Advice advice() {
    constexpr const char* driver = "install the driver from the GPU's maker";
    return {driver, driver, "install the Vulkan SDK",
            "install the driver from the GPU's maker; not all of them have OpenGL ES"};
}

}  // namespace upsweep::standalone::detail
