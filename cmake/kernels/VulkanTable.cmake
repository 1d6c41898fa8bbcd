# cmake -DMODULES=<directory> -DVARIANTS=<names> -DOUTPUT=<file.cpp> -P VulkanTable.cmake
# Defines upsweep::internal::vulkan_shaders() from what CompileModule.cmake wrote.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Stamp.cmake)

set(text "${stamp_line}\n#include \"upsweep/internal/builtin_shaders.hpp\"\n\nnamespace {\n")
set(rows "")
foreach(name IN LISTS VARIANTS)
    string(MAKE_C_IDENTIFIER ${name}_words array)
    file(READ ${MODULES}/${name}.words words)

    # Each is an OpDecorate with Binding.
    string(REGEX MATCHALL "0x00040047,0x0000....,0x00000021,0x0000000." bindings "${words}")
    list(TRANSFORM bindings REPLACE ".+," "")
    list(SORT bindings)
    list(GET bindings -1 last_binding)

    string(REPEAT "0x........," 8 line)
    string(REGEX REPLACE "${line}" "\\0\n" words "${words}")
    string(APPEND text "constexpr std::uint32_t ${array}[] = {\n${words}};\n")
    string(APPEND rows
        "    {\"${name}\", {${array}, sizeof ${array} / 4}, {}, {}, ${last_binding} + 1},\n")
endforeach()
list(LENGTH VARIANTS count)
file(WRITE ${OUTPUT} "${text}
constexpr upsweep::Shader shaders[] = {
${rows}};
}

upsweep::Span<upsweep::Shader> upsweep::internal::vulkan_shaders() {
    return {shaders, ${count}};
}
")
