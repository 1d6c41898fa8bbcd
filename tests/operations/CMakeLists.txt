add_library(upsweep_test_rig STATIC configurations.cpp draw_case.cpp rig.cpp)
upsweep_configure_tool(upsweep_test_rig)
target_link_libraries(upsweep_test_rig PUBLIC upsweep_test_support)

# It tries a million sets of options, so unlike the tests it is optimized.
add_library(upsweep_test_options STATIC covering.cpp draw_options.cpp operators.cpp)
upsweep_configure_tool(upsweep_test_options)
target_compile_options(upsweep_test_options PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O2>)
target_link_libraries(upsweep_test_options PUBLIC upsweep_verify upsweep_example_operators)
include(custom_files.cmake)

upsweep_add_test(operations
    SOURCES
        compact_test.cpp
        custom_functions_test.cpp
        custom_operator_test.cpp
        emulator_jobs_test.cpp
        families_test.cpp
        float_test.cpp
        histogram_test.cpp
        key_runs_test.cpp
        limits_test.cpp
        monotone_test.cpp
        narrow_test.cpp
        occlusion_test.cpp
        one_workgroup_test.cpp
        options_test.cpp
        random_test.cpp
        reduce_test.cpp
        scan_faults_test.cpp
        scan_offsets_test.cpp
        sort_lines_test.cpp
        sort_test.cpp
        strides_test.cpp
        tensor_test.cpp
        top_k_test.cpp
        views_test.cpp
    LIBRARIES upsweep_test_rig upsweep_test_options upsweep_example_jobs upsweep::compiler)
set_source_files_properties(random_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(operations_test PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/texts ${PROJECT_SOURCE_DIR}/shaders/compiler/src)
# It is the longest, so it starts first, and the random calls run beside it.
set_tests_properties(operations PROPERTIES COST 100 ENVIRONMENT GTEST_FILTER=-RandomCalls.*)
add_test(NAME random COMMAND operations_test --gtest_brief=1 --gtest_filter=RandomCalls.*)
add_test(NAME operations_at_4_lanes COMMAND operations_test --gtest_filter=*MoreSubgroupsThanLanes)
set_tests_properties(operations_at_4_lanes PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=128)
