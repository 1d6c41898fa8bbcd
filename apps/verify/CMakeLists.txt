find_package(nlohmann_json 3 REQUIRED)
find_package(Threads REQUIRED)

add_library(upsweep_verify STATIC
    builder.cpp
    catalog.cpp
    compare.cpp
    convert.cpp
    data.cpp
    describe.cpp
    families.cpp
    monotone.cpp
    operands.cpp
    operators.cpp
    parity.cpp
    parity_report.cpp
    placement.cpp
    prepare_combining.cpp
    prepare_dispatch_size.cpp
    prepare_histogram.cpp
    prepare_moving.cpp
    reference.cpp
    reproducible.cpp
    subject.cpp
    trial.cpp)
upsweep_configure_tool(upsweep_verify)
upsweep_add_operator(upsweep_verify NAME custom_io SOURCE custom_io.glsl)
# Its short names for types and layouts would hide the other files' own.
set_source_files_properties(catalog.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_features(upsweep_verify PUBLIC cxx_std_20)
target_include_directories(upsweep_verify PUBLIC .. ${PROJECT_SOURCE_DIR}/core/internal)
target_link_libraries(upsweep_verify PUBLIC upsweep::standalone
    PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
# The reference passes over hundreds of millions of words. -O3 would only take longer to compile.
if(NOT MSVC)
    target_compile_options(upsweep_verify PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
endif()
