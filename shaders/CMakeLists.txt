# What nobody asked for or installs is built only for a host that uses it.
if(UPSWEEP_COMPILER AND compiler_unasked AND NOT UPSWEEP_INSTALL)
    add_subdirectory(compiler EXCLUDE_FROM_ALL)
elseif(UPSWEEP_COMPILER)
    add_subdirectory(compiler)
endif()

set(generated ${PROJECT_BINARY_DIR}/generated)
if(translates OR (tables AND NOT glslang))
    _upsweep_find_shader_tool(tool tool_depends)
endif()

# The target upsweep_<group>_modules compiles a group of the catalog to the files <group>_modules.
function(upsweep_compile_modules group)
    set(modules "")
    file(MAKE_DIRECTORY ${generated}/${group})
    foreach(variant IN LISTS ${group}_variants)
        set(module ${generated}/${group}/${variant}.words)
        set(kernel ${${group}.${variant}.file})
        if(glslang)
            set(environment vulkan1.0)
            if("SUBGROUPS=1" IN_LIST ${group}.${variant}.defines)
                set(environment vulkan1.1)
            endif()
            list(TRANSFORM ${group}.${variant}.defines PREPEND -D OUTPUT_VARIABLE defines)
            set(compile ${glslang} -V --target-env ${environment} -x -o ${module}.raw ${defines}
                -I${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${kernel})
            set(depends ${glslang})
        else()
            set(compile ${tool} module ${group} ${variant} ${module}.raw)
            set(depends ${tool_depends})
        endif()
        add_custom_command(OUTPUT ${module}
            COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile}" -DROOT=${CMAKE_CURRENT_SOURCE_DIR}
                -DKERNEL=${kernel} -DOUTPUT=${module} -DSTRICT=${UPSWEEP_WARNINGS_AS_ERRORS}
                -P ${kernel_scripts}/CompileModule.cmake
            DEPENDS ${depends} ${kernel_scripts}/CompileModule.cmake ${stamp_file}
            DEPFILE ${module}.d
            COMMENT "Compiling ${group} kernel ${variant}"
            VERBATIM)
        list(APPEND modules ${module})
    endforeach()
    add_custom_target(upsweep_${group}_modules DEPENDS ${modules})
    set(${group}_modules ${modules} PARENT_SCOPE)
endfunction()

# The target upsweep_<table>_shaders writes the file in its property TABLE, unless that lies ready.
foreach(table vulkan gl fault)
    set(source ${generated}/${table}_shaders.cpp)
    if(${table}_table_dir)
        set(source ${${table}_table_dir}/${table}_shaders.cpp)
        add_custom_target(upsweep_${table}_shaders)
    elseif(table IN_LIST tables)
        string(REGEX REPLACE "vulkan|gl" builtin group ${table})
        if(NOT TARGET upsweep_${group}_modules)
            upsweep_compile_modules(${group})
        endif()
        if(NOT table STREQUAL "vulkan")
            add_custom_command(OUTPUT ${source}
                COMMAND ${tool} table ${table} ${generated}
                DEPENDS ${tool_depends} ${${group}_modules}
                VERBATIM)
        else()
            add_custom_command(OUTPUT ${source}
                COMMAND ${CMAKE_COMMAND} -DMODULES=${generated}/${group} -DOUTPUT=${source}
                    "-DVARIANTS=${${group}_variants}" -P ${kernel_scripts}/VulkanTable.cmake
                DEPENDS ${stamped_files} ${${group}_modules}
                VERBATIM)
        endif()
        add_custom_target(upsweep_${table}_shaders DEPENDS ${source})
        add_dependencies(upsweep_${table}_shaders upsweep_${group}_modules)
    else()
        continue()
    endif()
    set_target_properties(upsweep_${table}_shaders PROPERTIES TABLE ${source})
endforeach()

# upsweep_embed_builtin_shaders(<target> vulkan|gl|faults): defines the matching function of
# upsweep/internal/builtin_shaders.hpp in the target.
function(upsweep_embed_builtin_shaders target table)
    string(REPLACE faults fault table ${table})
    get_target_property(source upsweep_${table}_shaders TABLE)
    if(table IN_LIST tables)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    endif()
    set_source_files_properties(${source} TARGET_DIRECTORY ${target}
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE ${source})
    add_dependencies(${target} upsweep_${table}_shaders)
endfunction()

if(PROJECT_IS_TOP_LEVEL)
    set(generators "")
    foreach(table vulkan gl)
        if(TARGET upsweep_${table}_shaders)
            list(APPEND generators upsweep_${table}_shaders)
        endif()
    endforeach()
    list(TRANSFORM generators REPLACE ".+" "$<TARGET_PROPERTY:\\0,TABLE>" OUTPUT_VARIABLE sources)
    add_custom_target(source_archive
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DTABLES=${sources}"
            -DNAME=upsweep-${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/SourceArchive.cmake
        DEPENDS ${generators}
        WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        VERBATIM)
endif()
