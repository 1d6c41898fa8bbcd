find_package(rapidcheck REQUIRED)

add_library(upsweep_test_rig STATIC configurations.cpp draw_case.cpp rig.cpp)
upsweep_configure_tool(upsweep_test_rig)
target_link_libraries(upsweep_test_rig PUBLIC upsweep_test_support)

upsweep_add_test(operations
    SOURCES
        compact_test.cpp
        custom_operator_test.cpp
        limits_test.cpp
        occlusion_test.cpp
        operators.cpp
        options_test.cpp
        scan_faults_test.cpp
        sort_test.cpp
        tensor_test.cpp
    LIBRARIES upsweep_test_rig upsweep_example_operators upsweep::compiler)

upsweep_add_test(property SOURCES property_test.cpp LIBRARIES upsweep_test_rig rapidcheck)
# Each step of shrinking would compile an operation.
set_tests_properties(property PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=6 noshrink=1")
