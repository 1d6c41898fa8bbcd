find_program(UPSWEEP_GLAD glad REQUIRED)

# --reproducible takes the registry that comes with glad, instead of downloading the newest.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad}/include/glad/gl.h ${glad}/src/gl.c
    COMMAND ${UPSWEEP_GLAD} --quiet --reproducible --merge --out-path ${glad}
        --api gl:core=4.4,gles2=3.2
        --extensions GL_KHR_debug,GL_EXT_buffer_storage,GL_EXT_disjoint_timer_query
        c --mx
    COMMENT "Generating the GL loader"
    VERBATIM)

add_library(upsweep_standalone_gl OBJECT ${glad}/src/gl.c gl_driver.cpp gl_open.cpp)
upsweep_configure_target(upsweep_standalone_gl 17)
set_target_properties(upsweep_standalone_gl PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
    set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)
endif()
target_include_directories(upsweep_standalone_gl PRIVATE
    ../include ../src ${PROJECT_SOURCE_DIR}/core/internal ${PROJECT_SOURCE_DIR}/backends/gl/src)
target_include_directories(upsweep_standalone_gl SYSTEM PRIVATE ${glad}/include)
target_link_libraries(upsweep_standalone_gl PRIVATE upsweep_gl)

# With --mx these are glad's only global symbols. Renamed, they cannot meet a host's own glad.
foreach(function LoadGLContext LoadGLContextUserPtr LoadGLES2Context LoadGLES2ContextUserPtr)
    target_compile_definitions(upsweep_standalone_gl PRIVATE glad${function}=upsweep${function})
endforeach()

target_sources(upsweep_standalone PRIVATE $<TARGET_OBJECTS:upsweep_standalone_gl>)
target_link_libraries(upsweep_standalone PRIVATE upsweep_gl)
