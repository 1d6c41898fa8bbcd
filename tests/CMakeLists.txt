find_package(GTest REQUIRED)

# The tests wait for drivers, and optimizing their macros would take longer than running them.
if(NOT MSVC)
    add_compile_options(-O0)
endif()

# upsweep_add_test(<name> SOURCES ... LIBRARIES ...): one GoogleTest program, and one CTest entry, so
# that its cases share their devices.
function(upsweep_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name}_test ${arg_SOURCES})
    upsweep_configure_tool(${name}_test)
    set_target_properties(${name}_test PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
    target_link_libraries(${name}_test PRIVATE GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

add_subdirectory(support)
add_subdirectory(shaders)
add_subdirectory(vulkan)
add_subdirectory(gl)
add_subdirectory(systems)
add_subdirectory(compatibility)
add_subdirectory(c)
add_subdirectory(compute)
add_subdirectory(planner)
add_subdirectory(verify)
add_subdirectory(operations)
add_subdirectory(faults)
add_subdirectory(drivers)
add_subdirectory(cli)
add_subdirectory(bench)
add_subdirectory(tune)
add_subdirectory(demos)
add_subdirectory(examples)
add_subdirectory(vendors)
add_subdirectory(packaging)
