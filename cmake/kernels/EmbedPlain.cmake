# cmake -DOUTPUT=<file.cpp> -DNAME=<name> -DSPIRV=<directory> -DTEXT=<directory> -DVARIANTS=<names> -P ...
# Takes the place of upsweep-pack in a cross build that has no compiler for its own machine, and
# embeds the modules as they are.
cmake_minimum_required(VERSION 3.21)

set(arrays "")
set(entries "")
macro(add_array type name items)
    if("${items}" STREQUAL "")
        string(APPEND entries "{}, ")
    else()
        string(MAKE_C_IDENTIFIER ${name} array)
        string(APPEND arrays "constexpr ${type} ${array}[] = {${items}};\n")
        string(APPEND entries "${array}, ")
    endif()
endmacro()

foreach(variant IN LISTS VARIANTS)
    foreach(part words glsl essl)
        set(${part} "")
    endforeach()
    set(constant_bytes 0)
    if(NOT SPIRV STREQUAL "-")
        file(READ ${SPIRV}/${variant}.words words)
    endif()
    if(NOT TEXT STREQUAL "-")
        file(READ ${TEXT}/${variant}.glsl glsl HEX)
        file(READ ${TEXT}/${variant}.essl essl HEX)
        file(STRINGS ${TEXT}/${variant}.constant_bytes constant_bytes)
    endif()
    string(APPEND entries "{\"${variant}\", ")
    add_array(std::uint32_t ${variant}_spirv "${words}")
    foreach(language glsl essl)
        string(REGEX REPLACE "(..)" "0x\\1," characters "${${language}}")
        add_array(char ${variant}_${language} "${characters}")
    endforeach()
    string(APPEND entries "0, ${constant_bytes}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"upsweep/shader.hpp\"

namespace upsweep::internal::kernels {
${arrays}constexpr Shader ${NAME}_shaders[] = {
${entries}};
extern const ShaderPack ${NAME} = {${NAME}_shaders};
}
")
