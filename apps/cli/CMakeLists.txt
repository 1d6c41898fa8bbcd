find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# What needs no device: arrays in files and as text, flags and failures. The demos share it.
add_library(upsweep_cli_support STATIC
    failure.cpp
    files/array.cpp
    files/array_writer.cpp
    files/byte_source.cpp
    files/fortran_order.cpp
    files/input.cpp
    files/npy.cpp
    files/npy_header.cpp
    files/text.cpp
    system/file.cpp
    system/progress.cpp
    system/replace.cpp)
upsweep_configure_tool(upsweep_cli_support)
target_include_directories(upsweep_cli_support PUBLIC . ..)
target_link_libraries(upsweep_cli_support
    PUBLIC upsweep::core fmt::fmt-header-only Threads::Threads
    PRIVATE upsweep_verify)
if(WIN32)
    target_sources(upsweep_cli_support PRIVATE system/windows.cpp)
    set_source_files_properties(system/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(upsweep_cli_support PRIVATE system/posix.cpp)
endif()

add_executable(upsweep_cli
    arguments.cpp
    main.cpp
    commands/compact.cpp
    commands/histogram.cpp
    commands/info.cpp
    commands/reduce.cpp
    commands/runs.cpp
    commands/scan.cpp
    commands/sort.cpp
    elements/elements.cpp
    elements/indices.cpp
    elements/view.cpp
    files/formats.cpp
    files/output.cpp
    pieces/extremes.cpp
    pieces/job.cpp
    pieces/offsets.cpp
    pieces/pieces.cpp
    pieces/traversal.cpp
    pieces/whole.cpp)
upsweep_configure_tool(upsweep_cli)
set_target_properties(upsweep_cli PROPERTIES OUTPUT_NAME upsweep)
# Optimizing CLI11 would take longer than building the library.
set_source_files_properties(arguments.cpp PROPERTIES
    COMPILE_DEFINITIONS UPSWEEP_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_link_libraries(upsweep_cli PRIVATE
    upsweep::standalone
    upsweep_cli_support
    upsweep_bench
    upsweep_tune
    upsweep_verify
    CLI11::CLI11
    nlohmann_json::nlohmann_json)
if(TARGET upsweep::compiler)
    target_sources(upsweep_cli PRIVATE elements/operator_file.cpp)
    target_link_libraries(upsweep_cli PRIVATE upsweep::compiler)
else()
    target_sources(upsweep_cli PRIVATE elements/operator_file_absent.cpp)
endif()
