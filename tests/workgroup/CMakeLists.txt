include(GlslTexts.cmake)

# These join operations_test, which also runs on real GPUs.
add_library(upsweep_workgroup_tests OBJECT host_shader.cpp workgroup_test.cpp)
upsweep_configure_tool(upsweep_workgroup_tests)
upsweep_add_glsl_texts(upsweep_workgroup_tests)
target_include_directories(upsweep_workgroup_tests PRIVATE ${PROJECT_SOURCE_DIR}/shaders/compiler/src)
target_link_libraries(upsweep_workgroup_tests PUBLIC GTest::gmock upsweep_test_rig upsweep::compiler)
target_link_libraries(operations_test PRIVATE upsweep_workgroup_tests)

foreach(lanes 4 16)
    math(EXPR bits "${lanes} * 32")
    add_test(NAME workgroup_at_${lanes}_lanes
        COMMAND operations_test --gtest_filter=Workgroup.WithTheDevicesSubgroups)
    set_tests_properties(workgroup_at_${lanes}_lanes PROPERTIES
        ENVIRONMENT "LP_NATIVE_VECTOR_WIDTH=${bits};MESA_SHADER_CACHE_DISABLE=true")
endforeach()
