upsweep_add_library(standalone
    src/gpu.cpp
    src/inclusive_scan.cpp)
target_include_directories(upsweep_standalone PRIVATE src)
target_link_libraries(upsweep_standalone PUBLIC upsweep_core)

add_subdirectory(vulkan)
add_subdirectory(gl)
