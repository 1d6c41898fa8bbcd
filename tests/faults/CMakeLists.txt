find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_library(upsweep_test_faults STATIC misbehaviour.cpp)
upsweep_configure_tool(upsweep_test_faults)
upsweep_embed_kernels(upsweep_test_faults fault faulty ${fault_variants})
target_link_libraries(upsweep_test_faults PUBLIC upsweep_test_support)

add_executable(upsweep-fault-bench fault_bench.cpp)
upsweep_configure_tool(upsweep-fault-bench)
target_link_libraries(upsweep-fault-bench
    PRIVATE upsweep_test_faults upsweep_bench CLI11::CLI11 fmt::fmt)

upsweep_add_test(faults
    SOURCES faults_test.cpp
    LIBRARIES upsweep_test_faults upsweep_test_rig)
# Workgroups then overlap on Mesa, whatever the number of cores.
set_tests_properties(faults PROPERTIES ENVIRONMENT LP_NUM_THREADS=8)

add_subdirectory(model)
target_include_directories(faults_test PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
