# The programs in a release's folder use what it made public, and may not be edited: a change that
# breaks them breaks hosts. The host that they run on may change.

add_library(upsweep_test_host STATIC test_host.cpp)
upsweep_configure_tool(upsweep_test_host)
target_include_directories(upsweep_test_host
    PUBLIC . ${UPSWEEP_VULKAN_INCLUDE_DIR}
    PRIVATE ${PROJECT_SOURCE_DIR}/backends/standalone/src)
target_link_libraries(upsweep_test_host
    PUBLIC upsweep_vulkan upsweep_gl
    PRIVATE upsweep_test_support upsweep_gl_host)
upsweep_add_kernel(upsweep_test_host NAME twice_kernel SOURCE 0.2.0/twice.comp)
upsweep_add_operator(upsweep_test_host NAME xor_operator SOURCE 0.2.0/xor.glsl)
upsweep_add_operator(upsweep_test_host NAME functions SOURCE 0.3.0/functions.glsl)

foreach(release 0.2.0 0.3.0)
    foreach(language cpp c)
        set(program compatibility_${release}_${language})
        add_executable(${program} ${release}/program.${language})
        upsweep_configure_target(${program} 17)
        set_target_properties(${program} PROPERTIES
            C_STANDARD 99 C_EXTENSIONS OFF
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
        target_link_libraries(${program} PRIVATE upsweep_test_host)
        foreach(api vulkan gl gles)
            add_test(NAME ${program}_${api} COMMAND ${program} ${api})
        endforeach()
    endforeach()
    add_test(NAME compatibility_${release}_unedited
        COMMAND sha256sum --check --strict SHA256SUMS
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${release})
endforeach()
target_link_libraries(compatibility_0.2.0_cpp PRIVATE upsweep_standalone upsweep_compiler)
