# ./run builds the consumer outside the tree. This keeps it compiling, and in clang-tidy's sight.
add_library(consumer OBJECT
    consumer/c_host.c consumer/gl_host.cpp consumer/tool_host.cpp consumer/vulkan_host.cpp
    consumer/workload.cpp one_operation.cpp)
upsweep_configure_target(consumer 17)
upsweep_add_kernel(consumer NAME count_up SOURCE consumer/shaders/count_up.comp)
upsweep_add_operator(consumer NAME last_odd SOURCE consumer/shaders/last_odd.glsl)
target_include_directories(consumer SYSTEM PRIVATE
    ${UPSWEEP_EGL_INCLUDE_DIR} ${UPSWEEP_VULKAN_INCLUDE_DIR})
target_link_libraries(consumer PRIVATE upsweep::compiler upsweep::gl upsweep::standalone upsweep::vulkan)
set_target_properties(consumer PROPERTIES UNITY_BUILD OFF)

add_test(NAME symbols COMMAND ${CMAKE_COMMAND}
    -DNM=${CMAKE_NM}
    "-DRUNTIME=$<TARGET_FILE:upsweep_core>;$<TARGET_FILE:upsweep_vulkan>;$<TARGET_FILE:upsweep_gl>"
    -DSTANDALONE=$<TARGET_FILE:upsweep_standalone>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/symbols.cmake)

add_executable(operator_host c_consumer/operator_host.c)
upsweep_configure_target(operator_host 17)
set_target_properties(operator_host PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
upsweep_add_operator(operator_host NAME last_odd SOURCE consumer/shaders/last_odd.glsl)
find_library(UPSWEEP_EGL_LIBRARY EGL REQUIRED)
target_link_libraries(operator_host PRIVATE upsweep::compiler upsweep::gl ${UPSWEEP_EGL_LIBRARY})
add_test(NAME operators_from_c COMMAND operator_host)
