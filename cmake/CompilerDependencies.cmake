# Finds what upsweep::compiler links, for our build and for a host's. The order matters: glslang 12
# and SPIRV-Cross name their dependencies without finding them.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools CONFIG REQUIRED)
find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)
find_package(spirv_cross_core CONFIG REQUIRED)
find_package(spirv_cross_glsl CONFIG REQUIRED)

set(UPSWEEP_COMPILER_LIBRARIES
    glslang::SPIRV
    glslang::glslang
    glslang::glslang-default-resource-limits
    SPIRV-Tools-opt
    spirv-cross-glsl
    spirv-cross-core
    Threads::Threads)
