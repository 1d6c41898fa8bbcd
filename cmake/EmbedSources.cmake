# cmake -DROOT=<directory> -DFILES=<list> -DOUTPUT=<file.cpp> -P EmbedSources.cmake
# Defines upsweep::compiler::embedded_sources(), with each file named from ROOT.
set(arrays "")
set(rows "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${ROOT} ${path})
    string(MAKE_C_IDENTIFIER ${name} array)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(REPLACE "'\\x0a'," "'\\n',\n" bytes "${bytes}")
    string(APPEND arrays "static const char ${array}[] = {\n${bytes}0};\n")
    string(APPEND rows "        {\"${name}\", ${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"library.hpp\"

${arrays}
std::vector<upsweep::compiler::SourceFile> upsweep::compiler::embedded_sources() {
    return {
${rows}    };
}
")
