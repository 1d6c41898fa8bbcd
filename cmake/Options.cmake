set(UPSWEEP_GENERATED_DIR "" CACHE PATH
    "The built-in kernels, already generated; they are taken if they are of these very sources")
set(UPSWEEP_SHADER_TOOL "" CACHE FILEPATH
    "An upsweep-shaders program, built from these very sources, to run instead of building one")

set(UPSWEEP_ONLY "" CACHE STRING "Names such as counters,sort: only these are built. Empty for all.")

# A source archive has its kernels in `generated`.
set(needs_compiler ON)
if(UPSWEEP_GENERATED_DIR OR EXISTS ${PROJECT_SOURCE_DIR}/generated OR UPSWEEP_SHADER_TOOL
        OR CMAKE_CROSSCOMPILING)
    set(needs_compiler OFF)
endif()

option(UPSWEEP_VULKAN "Build upsweep::vulkan" ${PROJECT_IS_TOP_LEVEL})
option(UPSWEEP_GL "Build upsweep::gl" ${PROJECT_IS_TOP_LEVEL})

# A host's own build of a library could clash with the packages.
set(host_builds_libraries OFF)
foreach(name glslang glslang::glslang SPIRV SPIRV-Tools-opt SPIRV-Tools-static spirv-cross-core)
    if(TARGET ${name})
        get_target_property(imported ${name} IMPORTED)
        if(NOT imported)
            set(host_builds_libraries ON)
        endif()
    endif()
endforeach()

# Unless it is chosen, the compiler is there whenever its libraries are.
if(PROJECT_IS_TOP_LEVEL AND (UPSWEEP_GL OR NOT needs_compiler))
    option(UPSWEEP_COMPILER "Build upsweep::compiler and the shader tool" ${needs_compiler})
elseif(NOT DEFINED UPSWEEP_COMPILER)
    set(UPSWEEP_COMPILER OFF)
    if(NOT host_builds_libraries AND (needs_compiler OR NOT UPSWEEP_INSTALL))
        include(${CMAKE_CURRENT_LIST_DIR}/CompilerDependencies.cmake)
        if(NOT UPSWEEP_COMPILER_LACKS)
            set(UPSWEEP_COMPILER ON)
        endif()
    endif()
    set(compiler_unasked ON)
endif()

# Declares an option that is on, in a top-level build, if all the options that it needs are.
function(upsweep_dependent_option name description)
    set(missing "")
    foreach(needed IN LISTS ARGN)
        if(NOT ${needed})
            list(APPEND missing ${needed})
        endif()
    endforeach()
    if(PROJECT_IS_TOP_LEVEL AND needs_compiler AND missing STREQUAL "")
        option(${name} ${description} ON)
    else()
        option(${name} ${description} OFF)
    endif()
    if(${name} AND NOT missing STREQUAL "")
        list(JOIN missing " and " missing)
        message(FATAL_ERROR "${name} needs ${missing}.")
    endif()
endfunction()

if(NOT UPSWEEP_ONLY STREQUAL "")
    option(UPSWEEP_STANDALONE "Build upsweep::standalone" OFF)
endif()
upsweep_dependent_option(UPSWEEP_STANDALONE "Build upsweep::standalone" UPSWEEP_VULKAN UPSWEEP_GL)
upsweep_dependent_option(UPSWEEP_APPS "Build the upsweep command, the demos and the examples"
    UPSWEEP_STANDALONE UPSWEEP_COMPILER)
upsweep_dependent_option(UPSWEEP_TESTS "Build the tests" UPSWEEP_APPS)
option(UPSWEEP_COMMAND "Build the upsweep command, even without UPSWEEP_APPS" OFF)
if(UPSWEEP_COMMAND AND NOT UPSWEEP_STANDALONE)
    message(FATAL_ERROR "UPSWEEP_COMMAND needs UPSWEEP_STANDALONE.")
endif()
if(NOT UPSWEEP_ONLY STREQUAL "" AND (UPSWEEP_APPS OR UPSWEEP_COMMAND))
    message(FATAL_ERROR "UPSWEEP_APPS and UPSWEEP_COMMAND need every operation. Turn them and "
        "UPSWEEP_TESTS off, or clear UPSWEEP_ONLY.")
endif()
option(UPSWEEP_UNITY "Compile the files of each app, test and part of the library together, which is faster" ON)
option(UPSWEEP_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(UPSWEEP_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

if(NOT UPSWEEP_VULKAN AND NOT UPSWEEP_GL AND NOT PROJECT_IS_TOP_LEVEL)
    message(FATAL_ERROR "Choose upsweep's backends before adding it: "
        "set(UPSWEEP_VULKAN ON), set(UPSWEEP_GL ON), or both.")
endif()
