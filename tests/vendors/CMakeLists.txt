# For Arm's drivers, `compile` builds this folder by itself, as a host of the library.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET upsweep::core)
    project(upsweep_vendor_probe CXX)
    set(UPSWEEP_VULKAN ON)
    set(UPSWEEP_GL ON)
    add_subdirectory(../.. upsweep)
endif()

add_executable(upsweep-vendor-probe
    probe.cpp probe_es.cpp probe_vulkan.cpp ../../apps/verify/catalog.cpp)
set_source_files_properties(../../apps/verify/catalog.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
upsweep_configure_tool(upsweep-vendor-probe)
target_include_directories(upsweep-vendor-probe PRIVATE
    ../../apps ../../core/internal ../../backends/vulkan/internal)
target_link_libraries(upsweep-vendor-probe PRIVATE
    upsweep::gl upsweep::vulkan -l:libEGL.so.1 -l:libvulkan.so.1)

upsweep_add_operator(upsweep-vendor-probe NAME custom_io SOURCE ../../apps/verify/custom_io.glsl)

include(../workgroup/GlslTexts.cmake)
target_sources(upsweep-vendor-probe PRIVATE probe_workgroup.cpp)
upsweep_add_glsl_texts(upsweep-vendor-probe)
foreach(kernel workgroup_alone workgroup_in_subgroups)
    upsweep_add_kernel(upsweep-vendor-probe NAME ${kernel} SOURCE ${kernel}.comp)
endforeach()

if(UPSWEEP_TESTS)
    add_test(NAME vendors_verdict
        COMMAND ${UPSWEEP_PYTHON} -B -m unittest test_verdict
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endif()
