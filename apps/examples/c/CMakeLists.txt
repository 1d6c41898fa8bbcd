add_executable(upsweep-example-c main.c)
upsweep_configure_target(upsweep-example-c 17)
set_target_properties(upsweep-example-c PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(upsweep-example-c PRIVATE upsweep_gl_host upsweep::gl)
