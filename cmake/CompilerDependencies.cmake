# Finds what upsweep::compiler links, for our build and for a host's, and lists what it does not
# find in UPSWEEP_COMPILER_LACKS.
set(UPSWEEP_COMPILER_LIBRARIES
    glslang::SPIRV
    glslang::glslang
    glslang::glslang-default-resource-limits
    SPIRV-Tools-opt
    spirv-cross-glsl
    spirv-cross-core
    Threads::Threads)

set(UPSWEEP_COMPILER_LACKS "")
macro(_upsweep_find_library name target)
    foreach(_upsweep_package ${ARGN})
        if(NOT TARGET ${target})
            find_package(${_upsweep_package} CONFIG QUIET)
        endif()
    endforeach()
    if(NOT TARGET ${target})
        list(APPEND UPSWEEP_COMPILER_LACKS ${name})
    endif()
endmacro()

# The order matters: glslang 12 and SPIRV-Cross name their dependencies without finding them.
find_package(Threads QUIET)
_upsweep_find_library(SPIRV-Tools SPIRV-Tools-opt SPIRV-Tools SPIRV-Tools-opt)
_upsweep_find_library(glslang glslang::glslang-default-resource-limits glslang)
_upsweep_find_library(SPIRV-Cross spirv-cross-glsl spirv_cross_core spirv_cross_glsl)
