add_executable(upsweep-example-operations main.cpp)
upsweep_configure_target(upsweep-example-operations 17)
set_target_properties(upsweep-example-operations PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(upsweep-example-operations PRIVATE ..)
target_link_libraries(upsweep-example-operations PRIVATE
    upsweep::standalone upsweep_example_operators)
