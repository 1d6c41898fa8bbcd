find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# What needs no device: arrays in files and as text, flags and failures. The demos share it.
add_library(upsweep_cli_support STATIC
    array.cpp
    array_writer.cpp
    byte_source.cpp
    failure.cpp
    file.cpp
    fortran_order.cpp
    input.cpp
    npy.cpp
    npy_header.cpp
    progress.cpp
    replace.cpp
    text.cpp)
upsweep_configure_tool(upsweep_cli_support)
target_include_directories(upsweep_cli_support PUBLIC . ..)
target_link_libraries(upsweep_cli_support PUBLIC upsweep::core fmt::fmt-header-only Threads::Threads)
if(WIN32)
    target_sources(upsweep_cli_support PRIVATE system_windows.cpp)
    set_source_files_properties(system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(upsweep_cli_support PRIVATE system_posix.cpp)
endif()

add_executable(upsweep_cli
    arguments.cpp
    compact.cpp
    elements.cpp
    extremes.cpp
    formats.cpp
    indices.cpp
    info.cpp
    item_types.cpp
    job.cpp
    main.cpp
    offsets.cpp
    output.cpp
    pieces.cpp
    reduce.cpp
    runs.cpp
    scan.cpp
    sort.cpp
    traversal.cpp
    view.cpp
    whole.cpp)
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
    target_sources(upsweep_cli PRIVATE operator_file.cpp)
    target_link_libraries(upsweep_cli PRIVATE upsweep::compiler)
else()
    target_sources(upsweep_cli PRIVATE operator_file_absent.cpp)
endif()
