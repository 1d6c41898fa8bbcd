add_executable(upsweep-example-triangles main.cpp)
upsweep_configure_target(upsweep-example-triangles 17)
set_target_properties(upsweep-example-triangles PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(upsweep-example-triangles PRIVATE upsweep::standalone)
upsweep_add_kernel(upsweep-example-triangles NAME bin_triangles SOURCE bin_triangles.comp)
