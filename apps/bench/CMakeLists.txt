find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# Replaces operator new, to count its calls.
add_library(upsweep_allocations STATIC src/allocations.cpp)
upsweep_configure_tool(upsweep_allocations)
target_include_directories(upsweep_allocations INTERFACE src)

add_library(upsweep_bench STATIC
    src/bench.cpp
    src/creation_cost.cpp
    src/culling_rows.cpp
    src/expectations.cpp
    src/expected.cpp
    src/harness.cpp
    src/operations.cpp
    src/path_probe.cpp
    src/peer.cpp
    src/plan.cpp
    src/recording_cost.cpp
    src/report.cpp
    src/row_names.cpp
    src/rows.cpp
    src/salt.cpp
    src/stopwatch.cpp
    src/sweep.cpp
    src/table.cpp
    src/tools.cpp
    src/workgroup_rows.cpp
    src/workload.cpp
    src/workspace.cpp)
upsweep_configure_tool(upsweep_bench)
foreach(kernel bench_copy bench_digest bench_fill frustum_flags workgroup_any_size workgroup_hillis_steele
        workgroup_no_subgroups workgroup_subgroups)
    upsweep_add_kernel(upsweep_bench NAME ${kernel} SOURCE shaders/${kernel}.comp)
endforeach()
foreach(file in_frustum plain_io)
    upsweep_add_operator(upsweep_bench NAME ${file} SOURCE shaders/${file}.glsl)
endforeach()
target_compile_definitions(upsweep_bench PRIVATE UPSWEEP_VERSION="${PROJECT_VERSION}")
target_include_directories(upsweep_bench PUBLIC include)
target_link_libraries(upsweep_bench PRIVATE upsweep_allocations)
target_link_libraries(upsweep_bench
    PUBLIC upsweep_verify
    PRIVATE upsweep_example_operators fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
# Optimized in every build type: it makes and digests billions of words.
if(NOT MSVC)
    target_compile_options(upsweep_bench PRIVATE -O2)
endif()

option(UPSWEEP_CUB "Build upsweep-cub, the benchmark's peer; needs the CUDA toolkit" OFF)
if(UPSWEEP_CUB)
    set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "The GPUs that upsweep-cub is built for")
    enable_language(CUDA)
    add_executable(upsweep-cub cub/main.cu)
    target_include_directories(upsweep-cub PRIVATE include)
    target_compile_features(upsweep-cub PRIVATE cuda_std_17)
    target_compile_options(upsweep-cub PRIVATE -O3)
    set_target_properties(upsweep-cub PROPERTIES
        CUDA_RUNTIME_LIBRARY Static
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
