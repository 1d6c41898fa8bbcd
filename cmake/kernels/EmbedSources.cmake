# cmake -DOUTPUT=<file.cpp> -P EmbedSources.cmake
# Defines embedded_sources() and embedded_stamp() of upsweep::compiler.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Stamp.cmake)

set(arrays "")
set(rows "")
foreach(path IN LISTS glsl_files)
    file(RELATIVE_PATH name ${root}/shaders ${path})
    string(MAKE_C_IDENTIFIER ${name} array)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(REPLACE "'\\x0a'," "'\\n',\n" bytes "${bytes}")
    string(APPEND arrays "static const char ${array}[] = {\n${bytes}0};\n")
    string(APPEND rows "        {\"${name}\", ${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "${stamp_line}
#include \"embedded.hpp\"

${arrays}
std::vector<upsweep::compiler::SourceFile> upsweep::compiler::embedded_sources() {
    return {
${rows}    };
}

std::uint64_t upsweep::compiler::embedded_stamp() {
    return 0x${stamp}U;
}
")
