upsweep_add_test(planner
    SOURCES
        ${PROJECT_SOURCE_DIR}/apps/bench/src/allocations.cpp
        audit.cpp
        costs_test.cpp
        fake_device.cpp
        limits_test.cpp
        planned.cpp
        refusals_test.cpp
    LIBRARIES upsweep::core)
target_include_directories(planner_test PRIVATE
    .. ${PROJECT_SOURCE_DIR}/apps/bench/src ${PROJECT_SOURCE_DIR}/core/src)
