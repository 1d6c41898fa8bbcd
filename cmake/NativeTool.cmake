# Builds of our programs in a tree of their own, for the machine that builds.

# Adds `target`, whose property PROGRAM is the path of the program `name`, which the tree's target
# `native_target` makes. `compiler` is its UPSWEEP_COMPILER. If the tree cannot be configured,
# `errors` says why, and there is no target.
function(_upsweep_add_native_program target native_target name compiler errors)
    set(environment "")
    set(inherited CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER_LAUNCHER)
    if(CMAKE_CROSSCOMPILING)
        set(environment CC CXX CPPFLAGS CFLAGS CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE SDKROOT)
        list(TRANSFORM environment PREPEND --unset=)
    else()
        list(APPEND inherited CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_ARG1 CMAKE_PREFIX_PATH
            CMAKE_TOOLCHAIN_FILE)
        foreach(package SPIRV-Tools SPIRV-Tools-opt glslang spirv_cross_core spirv_cross_glsl)
            list(APPEND inherited ${package}_DIR CMAKE_DISABLE_FIND_PACKAGE_${package})
        endforeach()
    endif()
    set(settings "")
    foreach(name IN LISTS inherited)
        if(DEFINED ${name})
            string(APPEND settings "set(${name} [[${${name}}]] CACHE STRING \"\" FORCE)\n")
        endif()
    endforeach()

    # A tree cannot move to other sources, as an upgrade may ask of it.
    get_filename_component(sources ${CMAKE_CURRENT_FUNCTION_LIST_DIR} DIRECTORY)
    string(MD5 key "${sources}${settings}${name}")
    string(SUBSTRING ${key} 0 8 key)
    set(tree ${upsweep_BINARY_DIR}/native-${key})
    file(CONFIGURE OUTPUT ${tree}/settings.cmake CONTENT "@settings@" @ONLY)

    set(cmake ${CMAKE_COMMAND} -E env ${environment} ${CMAKE_COMMAND})
    execute_process(COMMAND ${cmake} -S ${sources} -B ${tree} -G ${CMAKE_GENERATOR}
            -C ${tree}/settings.cmake -DCMAKE_BUILD_TYPE=Release -DUPSWEEP_COMPILER=${compiler}
            -DUPSWEEP_VULKAN=OFF -DUPSWEEP_GL=OFF -DUPSWEEP_INSTALL=OFF -DBUILD_SHARED_LIBS=OFF
        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE said)
    if(failed)
        set(${errors} "CMake failed:\n${said}" PARENT_SCOPE)
        return()
    endif()
    set(${errors} "" PARENT_SCOPE)

    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(program ${tree}/bin/${name})
    if(multi_config)
        set(program ${tree}/bin/Release/${name})
    endif()
    if(CMAKE_HOST_WIN32)
        string(APPEND program .exe)
    endif()
    get_property(stamped GLOBAL PROPERTY UPSWEEP_STAMPED)
    add_custom_command(OUTPUT ${program}
        COMMAND ${cmake} --build ${tree} --config Release --target ${native_target}
        COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${program}
        DEPENDS ${stamped}
        COMMENT "Building ${name} for this machine"
        VERBATIM)
    add_custom_target(${target} DEPENDS ${program})
    set_target_properties(${target} PROPERTIES PROGRAM ${program})
endfunction()

# The shader tool, for a build that has no upsweep::compiler that it can run. Adds the target
# upsweep_native_tool, or else lists the libraries that it lacks.
function(_upsweep_add_native_tool lacks)
    _upsweep_add_native_program(upsweep_native_tool upsweep_shader_tool upsweep-shaders ON errors)
    if(errors MATCHES "libraries of ([^\n]+), as CMake packages")
        string(REPLACE ", " ";" names "${CMAKE_MATCH_1}")
        set(${lacks} ${names} PARENT_SCOPE)
    elseif(errors)
        message(FATAL_ERROR "upsweep's shader tool cannot be built for this machine. Set "
            "UPSWEEP_SHADER_TOOL to an upsweep-shaders program, or mend this. ${errors}")
    endif()
endfunction()
