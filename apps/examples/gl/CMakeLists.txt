# What any GL host has before it meets upsweep: a context, and a loader of its own.
find_program(UPSWEEP_GLAD glad REQUIRED)
find_library(UPSWEEP_EGL_LIBRARY EGL REQUIRED)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad}/include/glad/gl.h ${glad}/src/gl.c
    COMMAND ${UPSWEEP_GLAD} --quiet --reproducible --merge --out-path ${glad}
        --api gl:core=4.4,gles2=3.2 --extensions GL_ARB_query_buffer_object c
    COMMENT "Generating the example's GL loader"
    VERBATIM)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

add_library(upsweep_gl_host STATIC host_context.c ${glad}/src/gl.c)
upsweep_configure_target(upsweep_gl_host 17)
target_include_directories(upsweep_gl_host PUBLIC .)
target_include_directories(upsweep_gl_host SYSTEM PUBLIC ${glad}/include)
target_link_libraries(upsweep_gl_host PUBLIC ${UPSWEEP_EGL_LIBRARY})

add_executable(upsweep-example-gl main.cpp scene.cpp)
upsweep_configure_target(upsweep-example-gl 17)
set_target_properties(upsweep-example-gl PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(upsweep-example-gl PRIVATE upsweep_gl_host upsweep::gl)
