# ./run builds these with bundles. This keeps them compiling, and in clang-tidy's sight.
add_library(bundle_hosts OBJECT counters_host.cpp names_host.cpp)
upsweep_configure_target(bundle_hosts 17)
target_include_directories(bundle_hosts PRIVATE
    ../packaging/consumer ${PROJECT_SOURCE_DIR}/apps/examples/vulkan)
target_include_directories(bundle_hosts SYSTEM PRIVATE ${UPSWEEP_VULKAN_INCLUDE_DIR})
target_link_libraries(bundle_hosts PRIVATE upsweep::vulkan)
set_target_properties(bundle_hosts PROPERTIES UNITY_BUILD OFF)
