add_subdirectory(compiler)

# Runs `upsweep-shaders <command>` once, however many targets embed its tables.
function(upsweep_generate_tables command)
    _upsweep_find_shader_tool(tool)
    list(TRANSFORM ARGN PREPEND ${PROJECT_BINARY_DIR}/generated/ OUTPUT_VARIABLE tables)
    add_custom_command(OUTPUT ${tables}
        COMMAND ${tool} ${command} ${PROJECT_BINARY_DIR}/generated
        DEPENDS ${tool}
        COMMENT "Compiling the ${command} shaders"
        VERBATIM)
    add_custom_target(upsweep_${command}_shaders DEPENDS ${tables})
endfunction()

upsweep_generate_tables(builtin vulkan_shaders.cpp gl_shaders.cpp)
upsweep_generate_tables(faults fault_shaders.cpp)

# upsweep_embed_builtin_shaders(<target> vulkan|gl|faults): defines the matching function of
# upsweep/internal/builtin_shaders.hpp in the target.
function(upsweep_embed_builtin_shaders target table)
    if(table STREQUAL faults)
        set(source ${PROJECT_BINARY_DIR}/generated/fault_shaders.cpp)
        add_dependencies(${target} upsweep_faults_shaders)
    else()
        set(source ${PROJECT_BINARY_DIR}/generated/${table}_shaders.cpp)
        add_dependencies(${target} upsweep_builtin_shaders)
    endif()
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    target_sources(${target} PRIVATE ${source})
endfunction()
