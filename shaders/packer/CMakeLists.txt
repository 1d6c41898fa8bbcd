add_library(upsweep_packing OBJECT cpp_data.cpp pack.cpp)
upsweep_configure_target(upsweep_packing 17)
target_include_directories(upsweep_packing PUBLIC
    .. ${PROJECT_SOURCE_DIR}/core/include ${PROJECT_SOURCE_DIR}/core/internal)

add_executable(upsweep_packer main.cpp)
upsweep_configure_target(upsweep_packer 17)
target_link_libraries(upsweep_packer PRIVATE upsweep_packing)
set_target_properties(upsweep_packer PROPERTIES
    OUTPUT_NAME upsweep-pack
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
