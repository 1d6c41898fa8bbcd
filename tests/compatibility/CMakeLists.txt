# The programs in the last release's folder use all that it made public, and may not be edited: a
# change that breaks them breaks hosts. The host that they run on may change.
set(release 0.2.0)

add_library(upsweep_test_host STATIC test_host.cpp)
upsweep_configure_tool(upsweep_test_host)
target_include_directories(upsweep_test_host
    PUBLIC . ${UPSWEEP_VULKAN_INCLUDE_DIR}
    PRIVATE ${PROJECT_SOURCE_DIR}/backends/standalone/src)
target_link_libraries(upsweep_test_host
    PUBLIC upsweep_vulkan upsweep_gl
    PRIVATE upsweep_test_support upsweep_gl_host)
upsweep_add_kernel(upsweep_test_host NAME twice_kernel SOURCE ${release}/twice.comp)
upsweep_add_operator(upsweep_test_host NAME xor_operator SOURCE ${release}/xor.glsl)

add_executable(compatibility_cpp ${release}/program.cpp)
target_link_libraries(compatibility_cpp PRIVATE upsweep_standalone upsweep_compiler)
add_executable(compatibility_c ${release}/program.c)
foreach(program compatibility_cpp compatibility_c)
    upsweep_configure_target(${program} 17)
    set_target_properties(${program} PROPERTIES
        CXX_STANDARD 17 C_STANDARD 99 C_EXTENSIONS OFF
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
    target_link_libraries(${program} PRIVATE upsweep_test_host)
    foreach(api vulkan gl gles)
        add_test(NAME ${program}_${api} COMMAND ${program} ${api})
    endforeach()
endforeach()
add_test(NAME compatibility_unedited
    COMMAND sha256sum --check --strict SHA256SUMS
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${release})
