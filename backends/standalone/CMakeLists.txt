upsweep_add_library(standalone
    src/gpu.cpp
    src/inclusive_scan.cpp)
target_include_directories(upsweep_standalone PRIVATE src)
target_link_libraries(upsweep_standalone PUBLIC upsweep_core)

if(WIN32)
    target_sources(upsweep_standalone PRIVATE systems/windows.cpp gl/wgl.cpp)
    target_link_libraries(upsweep_standalone PRIVATE gdi32 opengl32 user32)
elseif(APPLE)
    target_sources(upsweep_standalone PRIVATE systems/macos.cpp)
else()
    find_path(UPSWEEP_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
    target_include_directories(upsweep_standalone SYSTEM PRIVATE ${UPSWEEP_EGL_INCLUDE_DIR})
    target_sources(upsweep_standalone PRIVATE
        systems/$<IF:$<PLATFORM_ID:Android>,android,linux>.cpp gl/egl.cpp)
endif()

add_subdirectory(vulkan)
add_subdirectory(gl)
