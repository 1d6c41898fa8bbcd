# A build of the shader tool in a tree of its own, for the machine that builds. It serves a cross
# build, and any other that has no upsweep::compiler.

# Adds the target upsweep_native_tool, whose property PROGRAM is the tool's path, or else lists the
# libraries that it lacks.
function(_upsweep_add_native_tool lacks)
    set(environment "")
    set(inherited CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER_LAUNCHER)
    if(CMAKE_CROSSCOMPILING)
        set(environment CC CXX CPPFLAGS CFLAGS CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE SDKROOT)
        list(TRANSFORM environment PREPEND --unset=)
    else()
        list(APPEND inherited CMAKE_CXX_COMPILER CMAKE_PREFIX_PATH CMAKE_TOOLCHAIN_FILE)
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
    string(MD5 key "${sources}${settings}")
    string(SUBSTRING ${key} 0 8 key)
    set(tree ${upsweep_BINARY_DIR}/native-${key})
    file(CONFIGURE OUTPUT ${tree}/settings.cmake CONTENT "@settings@" @ONLY)

    set(cmake ${CMAKE_COMMAND} -E env ${environment} ${CMAKE_COMMAND})
    execute_process(COMMAND ${cmake} -S ${sources} -B ${tree} -G ${CMAKE_GENERATOR}
            -C ${tree}/settings.cmake -DCMAKE_BUILD_TYPE=Release -DUPSWEEP_COMPILER=ON
            -DUPSWEEP_VULKAN=OFF -DUPSWEEP_GL=OFF -DUPSWEEP_INSTALL=OFF -DBUILD_SHARED_LIBS=OFF
        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
    if(failed AND errors MATCHES "libraries of ([^\n]+), as CMake packages")
        string(REPLACE ", " ";" names "${CMAKE_MATCH_1}")
        set(${lacks} ${names} PARENT_SCOPE)
        return()
    elseif(failed)
        message(FATAL_ERROR "upsweep's shader tool cannot be built for this machine. Set "
            "UPSWEEP_SHADER_TOOL to an upsweep-shaders program, or mend this:\n${errors}")
    endif()

    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(program ${tree}/bin/upsweep-shaders)
    if(multi_config)
        set(program ${tree}/bin/Release/upsweep-shaders)
    endif()
    if(CMAKE_HOST_WIN32)
        string(APPEND program .exe)
    endif()
    get_property(stamped GLOBAL PROPERTY UPSWEEP_STAMPED)
    add_custom_command(OUTPUT ${program}
        COMMAND ${cmake} --build ${tree} --config Release --target upsweep_shader_tool
        COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${program}
        DEPENDS ${stamped}
        COMMENT "Building upsweep-shaders for this machine"
        VERBATIM)
    add_custom_target(upsweep_native_tool DEPENDS ${program})
    set_target_properties(upsweep_native_tool PROPERTIES PROGRAM ${program})
endfunction()
