cmake_minimum_required(VERSION 3.21)
project(upsweep VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Shaders.cmake)
include(cmake/Targets.cmake)

add_subdirectory(core)
add_subdirectory(shaders)
add_subdirectory(backends/vulkan)
add_subdirectory(backends/gl)
add_subdirectory(backends/standalone)
add_subdirectory(apps)
enable_testing()
add_subdirectory(tests)
