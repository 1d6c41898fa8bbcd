add_library(upsweep_vulkan_test_host STATIC host_fixture.cpp spy.cpp)
upsweep_configure_tool(upsweep_vulkan_test_host)
target_include_directories(upsweep_vulkan_test_host PRIVATE
    ${PROJECT_SOURCE_DIR}/backends/standalone/src)
target_link_libraries(upsweep_vulkan_test_host PUBLIC
    upsweep_vulkan_host upsweep_test_support GTest::gmock)

upsweep_add_test(vulkan
    SOURCES
        adapter_test.cpp
        attach_test.cpp
        bare_host_test.cpp
        coexistence_test.cpp
        console.cpp
        counters_test.cpp
        driver_faults_test.cpp
        failure_test.cpp
        recording_test.cpp
    LIBRARIES upsweep_vulkan_test_host)
target_include_directories(vulkan_test PRIVATE ${PROJECT_SOURCE_DIR}/backends/vulkan/src)
upsweep_add_kernel(vulkan_test NAME count_to SOURCE count_to.comp)
upsweep_add_kernel(vulkan_test NAME fragile SOURCE ../compute/kernels/fragile.comp)
upsweep_add_kernel(vulkan_test NAME lane_sums SOURCE ../compute/kernels/lane_sums.comp)

# A program of its own, because it replaces operator new.
upsweep_add_test(vulkan_heap SOURCES heap_test.cpp LIBRARIES upsweep_vulkan_test_host)

add_test(NAME vulkan_example COMMAND upsweep-example-vulkan)
add_test(NAME vulkan_example_1_0 COMMAND upsweep-example-vulkan --vulkan-1.0)
add_test(NAME vulkan_example_split COMMAND upsweep-example-vulkan --split)
