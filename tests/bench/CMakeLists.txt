find_package(nlohmann_json REQUIRED)

upsweep_add_test(bench
    SOURCES bench_test.cpp families_test.cpp sweep_test.cpp workgroup_rows_test.cpp
    LIBRARIES upsweep_bench upsweep_test_support nlohmann_json::nlohmann_json)
target_include_directories(bench_test PRIVATE ${PROJECT_SOURCE_DIR}/apps/bench/src)
