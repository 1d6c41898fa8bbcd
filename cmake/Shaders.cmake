# upsweep_add_kernel(<target> NAME <identifier> SOURCE <file.comp>)
# Compiles a compute shader for all APIs into the target, which can then include "<identifier>.hpp"
# and call `const upsweep::Shader& <identifier>()`. So can targets that link it.
function(upsweep_add_kernel target)
    _upsweep_add_glsl(kernel ${target} ${ARGN})
endfunction()

# upsweep_add_operator(<target> NAME <identifier> SOURCE <file.glsl>)
# The same for a custom operator: `const upsweep::CustomOperator& <identifier>()`. For C,
# "upsweep_custom_<identifier>.h" has `const upsweep_operator* upsweep_custom_<identifier>(void)`.
# It is a macro because a function cannot enable a language.
macro(upsweep_add_operator target)
    if(NOT CMAKE_CXX_COMPILER_LOADED)
        enable_language(CXX)
    endif()
    _upsweep_add_glsl(operator ${target} ${ARGN})
endmacro()

function(_upsweep_describe_libraries result names)
    list(JOIN names ", " names)
    string(CONCAT text " * The libraries of ${names}, as CMake packages.\n"
        "   They are in Debian's glslang-dev, spirv-tools and libspirv-cross-c-shared-dev,\n"
        "   and in Homebrew's and vcpkg's glslang, spirv-tools and spirv-cross.\n")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Kernels and the code that dispatches them must be of the same sources.
function(_upsweep_check_shader_tool)
    get_property(wanted GLOBAL PROPERTY UPSWEEP_STAMP)
    get_property(stamped GLOBAL PROPERTY UPSWEEP_STAMPED)
    execute_process(COMMAND ${UPSWEEP_SHADER_TOOL} stamp
        OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(NOT found STREQUAL wanted)
        message(FATAL_ERROR "UPSWEEP_SHADER_TOOL: ${UPSWEEP_SHADER_TOOL} does not run on this "
            "machine, or was built from other sources than this upsweep. Build it again, or clear "
            "the variable.")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${UPSWEEP_SHADER_TOOL} ${stamped})
endfunction()

# Sees to it that there is a tool, or lists the libraries that it lacks. Only upsweep's sources can
# build one.
function(_upsweep_provide_shader_tool lacks)
    set(names "")
    get_property(in_tree GLOBAL PROPERTY UPSWEEP_TOOL_IN_TREE)
    if(UPSWEEP_SHADER_TOOL)
        _upsweep_check_shader_tool()
    elseif(NOT COMMAND _upsweep_add_native_tool)
        if(NOT TARGET upsweep::shader_tool)
            message(FATAL_ERROR "Compiling GLSL needs upsweep's shader tool. Build upsweep with "
                "-DUPSWEEP_COMPILER=ON, or set UPSWEEP_SHADER_TOOL to an upsweep-shaders program of "
                "the same sources that runs on this machine.")
        endif()
    elseif(NOT in_tree AND NOT TARGET upsweep_native_tool)
        _upsweep_add_native_tool(names)
    endif()
    set(${lacks} "${names}" PARENT_SCOPE)
endfunction()

# Gives the tool's path, and what a command that runs it depends on.
function(_upsweep_find_shader_tool path depends)
    _upsweep_provide_shader_tool(lacks)
    if(lacks)
        _upsweep_describe_libraries(libraries "${lacks}")
        message(FATAL_ERROR "To compile kernels and operators, this is missing:\n${libraries}")
    elseif(UPSWEEP_SHADER_TOOL)
        set(${path} ${UPSWEEP_SHADER_TOOL} PARENT_SCOPE)
        set(${depends} ${UPSWEEP_SHADER_TOOL} PARENT_SCOPE)
    elseif(TARGET upsweep_native_tool)
        get_target_property(program upsweep_native_tool PROGRAM)
        set(${path} ${program} PARENT_SCOPE)
        set(${depends} upsweep_native_tool ${program} PARENT_SCOPE)
    else()
        set(${path} $<TARGET_FILE:upsweep::shader_tool> PARENT_SCOPE)
        set(${depends} upsweep::shader_tool PARENT_SCOPE)
    endif()
endfunction()

function(_upsweep_add_glsl kind target)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "NAME;SOURCE" "")
    if(NOT arg_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$" OR NOT arg_SOURCE OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: upsweep_add_${kind}(<target> NAME <C++ identifier> SOURCE <file>)")
    endif()
    _upsweep_find_shader_tool(tool tool_depends)
    get_filename_component(source ${arg_SOURCE} ABSOLUTE)
    set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
    set(stem ${directory}/${arg_NAME})
    set(outputs ${stem}.cpp ${stem}.hpp)
    if(kind STREQUAL "operator")
        list(APPEND outputs ${directory}/upsweep_custom_${arg_NAME}.h)
    endif()
    add_custom_command(OUTPUT ${outputs}
        COMMAND ${tool} ${kind} ${directory} ${arg_NAME} ${source}
        DEPENDS ${tool_depends} ${source}
        DEPFILE ${stem}.d
        COMMENT "Compiling ${kind} ${arg_NAME}"
        VERBATIM)
    target_sources(${target} PRIVATE ${outputs})
    set_source_files_properties(${stem}.cpp TARGET_DIRECTORY ${target}
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${directory}>
        $<TARGET_PROPERTY:upsweep::core,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()
