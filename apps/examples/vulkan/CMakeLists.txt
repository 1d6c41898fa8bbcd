find_package(Threads REQUIRED)
find_program(UPSWEEP_GLSLANG NAMES glslangValidator glslang REQUIRED)

# What any Vulkan host has before it meets upsweep: a device, and a loader of its own.
add_library(upsweep_vulkan_host STATIC host.cpp ${UPSWEEP_VOLK_DIR}/volk.c)
upsweep_configure_target(upsweep_vulkan_host 17)
target_include_directories(upsweep_vulkan_host PUBLIC .)
target_include_directories(upsweep_vulkan_host SYSTEM PUBLIC
    ${UPSWEEP_VOLK_DIR} ${UPSWEEP_VULKAN_INCLUDE_DIR})
target_link_libraries(upsweep_vulkan_host PUBLIC upsweep::vulkan Threads::Threads ${CMAKE_DL_LIBS})

set(vertex_shader ${CMAKE_CURRENT_BINARY_DIR}/cover_screen.h)
add_custom_command(OUTPUT ${vertex_shader}
    COMMAND ${UPSWEEP_GLSLANG} --quiet -V --vn cover_screen -o ${vertex_shader}
        ${CMAKE_CURRENT_SOURCE_DIR}/cover_screen.vert
    DEPENDS cover_screen.vert
    VERBATIM)

add_executable(upsweep-example-vulkan main.cpp scene.cpp ${vertex_shader})
upsweep_configure_target(upsweep-example-vulkan 17)
set_target_properties(upsweep-example-vulkan PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(upsweep-example-vulkan SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(upsweep-example-vulkan PRIVATE upsweep_vulkan_host)

if(NOT MSVC)
    # A Vulkan struct is given its first members, and the rest are zero.
    target_compile_options(upsweep_vulkan_host PUBLIC -Wno-missing-field-initializers)
    set_source_files_properties(${UPSWEEP_VOLK_DIR}/volk.c PROPERTIES COMPILE_OPTIONS -w)
    # As many emulators are built.
    set_source_files_properties(host.cpp main.cpp scene.cpp PROPERTIES
        COMPILE_OPTIONS "-fno-exceptions;-fno-rtti")
endif()
