# The tool takes these alone, so that it neither waits for the core nor changes with it.
add_library(upsweep_compiler_objects OBJECT
    src/adapter.cpp
    src/compile.cpp
    src/compiler.cpp
    src/custom_file.cpp
    src/effects.cpp
    src/front_end.cpp
    src/gl_text.cpp
    src/library.cpp
    src/outline.cpp
    src/plain_forms.cpp
    src/probe.cpp
    src/translator.cpp
    src/unrolling.cpp
    src/value_words.cpp)
upsweep_add_stamped_source(upsweep_compiler_objects embedded_sources.cpp EmbedSources.cmake)
upsweep_configure_target(upsweep_compiler_objects 17)
target_include_directories(upsweep_compiler_objects PUBLIC
    include src ${PROJECT_SOURCE_DIR}/core/include ${PROJECT_SOURCE_DIR}/core/internal
    ${PROJECT_BINARY_DIR}/internal)
target_include_directories(upsweep_compiler_objects PRIVATE ..)
target_link_libraries(upsweep_compiler_objects PRIVATE ${UPSWEEP_COMPILER_LIBRARIES})
set_target_properties(upsweep_compiler_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(BUILD_SHARED_LIBS)
    set_target_properties(upsweep_compiler_objects PROPERTIES CXX_VISIBILITY_PRESET default)
endif()

upsweep_add_library(compiler src/c_api.cpp $<TARGET_OBJECTS:upsweep_compiler_objects>)
target_link_libraries(upsweep_compiler PUBLIC upsweep_core PRIVATE ${UPSWEEP_COMPILER_LIBRARIES})
if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    # A static glslang stays hidden from a host that has its own.
    target_link_options(upsweep_compiler PRIVATE LINKER:--exclude-libs,ALL)
endif()

add_executable(upsweep_shader_tool
    tool/cpp_source.cpp tool/files.cpp tool/main.cpp tool/modules.cpp)
add_executable(upsweep::shader_tool ALIAS upsweep_shader_tool)
upsweep_configure_target(upsweep_shader_tool 17)
target_compile_definitions(upsweep_shader_tool PRIVATE UPSWEEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(upsweep_shader_tool PRIVATE upsweep_compiler_objects upsweep_packing)
set_target_properties(upsweep_shader_tool PROPERTIES
    EXPORT_NAME shader_tool
    OUTPUT_NAME upsweep-shaders
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
