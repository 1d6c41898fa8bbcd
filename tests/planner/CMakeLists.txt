upsweep_add_test(planner
    SOURCES
        audit.cpp
        costs_test.cpp
        fake_device.cpp
        limits_test.cpp
        module_access.cpp
        planned.cpp
        refusals_custom_test.cpp
        refusals_test.cpp
        refused_options_test.cpp
        shared_bytes.cpp
        tuning_test.cpp
        values_test.cpp
        views_test.cpp
    LIBRARIES upsweep::vulkan upsweep_verify upsweep_allocations upsweep_example_operators
        upsweep_test_shaders)
target_include_directories(planner_test PRIVATE
    .. ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/core/src
    ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_SOURCE_DIR}/backends/vulkan/src)
