add_subdirectory(packer EXCLUDE_FROM_ALL)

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

# The target upsweep_<group>_modules compiles variants of a group to the files <group>_modules.
function(upsweep_compile_modules group)
    set(modules "")
    set(lists ${generated}/vulkan.txt ${generated}/gl.txt)
    if(group STREQUAL "fault")
        set(lists ${generated}/fault.txt)
    endif()
    file(MAKE_DIRECTORY ${generated}/${group})
    foreach(variant IN LISTS ARGN)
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
                -DKERNEL=${kernel} -DOUTPUT=${module} "-DLISTS=${lists}"
                -DSTRICT=${UPSWEEP_WARNINGS_AS_ERRORS}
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

# The target upsweep_<table>_table writes the table's files, unless they lie ready. Its property
# MODULES is their directory, and LIST the file that is written last.
foreach(table vulkan gl fault)
    string(REGEX REPLACE "vulkan|gl" builtin group ${table})
    set(variants ${${table}_table_variants})
    if(${table}_table_dir)
        set(directory ${${table}_table_dir})
        add_custom_target(upsweep_${table}_table)
    elseif(table IN_LIST tables)
        set(directory ${generated})
        if(NOT TARGET upsweep_${group}_modules)
            upsweep_compile_modules(${group} ${variants})
        endif()
        set(translation "")
        set(translator "")
        if(NOT table STREQUAL "vulkan")
            set(translation COMMAND ${tool} translate ${group} ${generated}/${group} ${variants})
            set(translator ${tool_depends})
        endif()
        add_custom_command(OUTPUT ${generated}/${table}.txt
            COMMAND ${CMAKE_COMMAND} -E rm -f ${generated}/${table}.txt
            ${translation}
            COMMAND ${CMAKE_COMMAND} "-DVARIANTS=${variants}" -DOUTPUT=${generated}/${table}.txt
                -P ${kernel_scripts}/ListTable.cmake
            DEPENDS ${translator} ${stamped_files} ${${group}_modules}
            VERBATIM)
        add_custom_target(upsweep_${table}_table DEPENDS ${generated}/${table}.txt)
        add_dependencies(upsweep_${table}_table upsweep_${group}_modules)
    else()
        continue()
    endif()
    set_target_properties(upsweep_${table}_table PROPERTIES
        MODULES ${directory}/${group} LIST ${directory}/${table}.txt)
endforeach()

# A host's flags may not suit a program that the build runs.
set(packer upsweep_packer)
if(CMAKE_CROSSCOMPILING OR NOT PROJECT_IS_TOP_LEVEL)
    _upsweep_add_native_program(upsweep_native_packer upsweep_packer upsweep-pack OFF errors)
    set(packer upsweep_native_packer)
    if(errors)
        message(WARNING "upsweep cannot build its packer for this machine, so it embeds the kernels "
            "without compression, at about ten times the size. ${errors}")
        set(packer "")
    endif()
endif()
set_property(GLOBAL PROPERTY UPSWEEP_PACKER ${packer})

# upsweep_embed_kernels(<target> builtin|fault <name> <variant>...)
# Adds a file to the target that defines the ShaderPack upsweep::internal::kernels::<name>.
function(upsweep_embed_kernels target group name)
    set(spirv_table vulkan)
    set(text_table gl)
    if(group STREQUAL "fault")
        set(spirv_table fault)
        set(text_table fault)
    endif()
    set(depends "")
    foreach(language spirv text)
        set(table upsweep_${${language}_table}_table)
        set(${language} -)
        if(TARGET ${table})
            get_target_property(${language} ${table} MODULES)
            get_target_property(list ${table} LIST)
            list(APPEND depends ${table} ${list})
        endif()
    endforeach()

    set(source ${CMAKE_CURRENT_BINARY_DIR}/kernels_${name}.cpp)
    get_property(packer GLOBAL PROPERTY UPSWEEP_PACKER)
    if(packer STREQUAL "upsweep_native_packer")
        get_target_property(program ${packer} PROGRAM)
        list(APPEND depends ${program})
    else()
        set(program ${packer})
    endif()
    if(packer)
        add_custom_command(OUTPUT ${source}
            COMMAND ${program} ${source} ${name} ${spirv} ${text} ${ARGN}
            DEPENDS ${depends} ${packer}
            VERBATIM)
    else()
        add_custom_command(OUTPUT ${source}
            COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DNAME=${name} -DSPIRV=${spirv} -DTEXT=${text}
                "-DVARIANTS=${ARGN}" -P ${kernel_scripts}/EmbedPlain.cmake
            DEPENDS ${depends}
            VERBATIM)
    endif()
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
