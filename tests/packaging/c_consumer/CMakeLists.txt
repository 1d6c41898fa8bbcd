# A host outside the tree that has no C++ of its own.
cmake_minimum_required(VERSION 3.21)
project(c_consumer C)

find_package(upsweep 0.1 REQUIRED COMPONENTS gl compiler)
find_library(EGL_LIBRARY EGL REQUIRED)
add_executable(operator_host operator_host.c)
upsweep_add_operator(operator_host NAME last_odd SOURCE ../consumer/shaders/last_odd.glsl)
target_link_libraries(operator_host PRIVATE upsweep::gl upsweep::compiler ${EGL_LIBRARY})
