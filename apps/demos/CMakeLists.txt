find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_path(UPSWEEP_STB_INCLUDE_DIR stb/stb_image_write.h REQUIRED)

add_library(upsweep_demo STATIC
    common/gl_presenter.cpp
    common/png.cpp
    common/run.cpp
    common/settings.cpp
    common/vulkan_presenter.cpp
    common/window.cpp)
upsweep_configure_tool(upsweep_demo)
# GLFW declares its Vulkan functions only if Vulkan's header comes first.
set_source_files_properties(common/vulkan_presenter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(common/settings.cpp PROPERTIES
    COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_compile_definitions(upsweep_demo PRIVATE GLFW_INCLUDE_NONE VK_NO_PROTOTYPES)
target_include_directories(upsweep_demo
    PUBLIC common
    PRIVATE ${PROJECT_SOURCE_DIR}/backends/standalone/src)
target_include_directories(upsweep_demo SYSTEM PRIVATE
    ${UPSWEEP_STB_INCLUDE_DIR} ${UPSWEEP_VULKAN_INCLUDE_DIR})
target_link_libraries(upsweep_demo
    PUBLIC upsweep::standalone upsweep_cli_support
    PRIVATE CLI11::CLI11 glfw)

# upsweep_add_demo(<name> <kernel>...): the program upsweep-<name>, from the directory <name>.
function(upsweep_add_demo name)
    add_executable(upsweep-${name} ${name}/main.cpp)
    upsweep_configure_tool(upsweep-${name})
    target_link_libraries(upsweep-${name} PRIVATE upsweep_demo)
    foreach(kernel ${ARGN})
        upsweep_add_kernel(upsweep-${name} NAME ${kernel} SOURCE ${name}/${kernel}.comp)
    endforeach()
endfunction()

upsweep_add_demo(particles simulate depth_keys count_tiles list_tiles find_tiles blend)
upsweep_add_operator(upsweep-particles NAME is_visible SOURCE particles/is_visible.glsl)
upsweep_add_demo(transforms bend reach wipe plot develop)
