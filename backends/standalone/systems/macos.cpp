#include "dlopen.hpp"
#include "system.hpp"

namespace upsweep::standalone::detail {

/// The loader, or else MoltenVK alone. dlopen searches neither the Vulkan SDK's folder nor
/// Homebrew's.
GlProcedure find_vulkan() {
    return find_function(
        "vkGetInstanceProcAddr",
        {"libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib",
         "/opt/homebrew/lib/libvulkan.1.dylib", "libMoltenVK.dylib",
         "/usr/local/lib/libMoltenVK.dylib", "/opt/homebrew/lib/libMoltenVK.dylib"});
}

std::vector<GlDisplay> gl_displays() {
    return {};
}

Advice advice() {
    constexpr const char* moltenvk = "install the Vulkan SDK, or Homebrew's molten-vk";
    return {moltenvk, moltenvk, "install the Vulkan SDK",
            "macOS stops at OpenGL 4.1, so use Vulkan"};
}

}  // namespace upsweep::standalone::detail
