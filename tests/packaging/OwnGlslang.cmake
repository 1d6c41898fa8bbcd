# The targets that a host has after adding the sources of glslang and SPIRV-Tools, but empty.
foreach(name glslang SPIRV glslang-default-resource-limits)
    add_library(${name} INTERFACE)
    add_library(glslang::${name} ALIAS ${name})
endforeach()
add_library(SPIRV-Tools-opt INTERFACE)
