add_executable(upsweep-example-first-scan main.cpp)
upsweep_configure_target(upsweep-example-first-scan 17)
set_target_properties(upsweep-example-first-scan PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(upsweep-example-first-scan PRIVATE upsweep::standalone)
