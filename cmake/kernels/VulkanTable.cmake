# cmake -DMODULES=<directory> -DVARIANTS=<names> -DOUTPUT=<file.cpp> -P VulkanTable.cmake
# Defines upsweep::internal::vulkan_shaders() from what CompileModule.cmake wrote. The words are in
# the byte code of upsweep/internal/short_words.hpp.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Stamp.cmake)

# The first words of glslang's most frequent instructions.
set(frequent_words
    0x0004003d 0x0003003e 0x000200f8 0x0004003b 0x000200f9 0x00050041 0x000400fa 0x00030037
    0x00050080 0x000300f7 0x00060034 0x00040047 0x00050036 0x00010038 0x000200fe 0x00050084
    0x00060039 0x00060041 0x000500b0 0x00050082 0x00040032 0x00040020 0x00070039 0x000400f6
    0x00070034 0x0004002b 0x00050039 0x000500c7 0x000500c2 0x00040039 0x00050050 0x000500aa
    0x00050048 0x000100fd 0x0007000c 0x000500ab 0x000500c4 0x00050086 0x00050021 0x000700f5
    0x00050034 0x00060021 0x0004007c 0x000600a9 0x000500c5 0x0004001c 0x00030047 0x00040021)
set(page_words 128)

# Most of a page's ids lie near the result of its first OpLoad.
function(shorten_near_words page result)
    set(sixteens 0)
    if(page MATCHES "0x0004003d,0x........,(0x0000...).,")
        set(sixteens ${CMAKE_MATCH_1})
    endif()
    foreach(step 0 1 2 3)
        math(EXPR digits "0x10000000 + ${sixteens} + ${step}" OUTPUT_FORMAT HEXADECIMAL)
        string(REPLACE "0x1" "0x" digits ${digits})
        string(REPLACE ${digits} "128+16*${step}+0X" page "${page}")
    endforeach()
    math(EXPR high "${sixteens} / 256")
    math(EXPR low "${sixteens} % 256")
    set(${result} "${high},${low},${page}" PARENT_SCOPE)
endfunction()

function(shorten words result)
    string(REPEAT "0x........," ${page_words} whole_page)
    string(REGEX MATCHALL "${whole_page}|.+" pages "${words},")
    set(text "")
    foreach(page IN LISTS pages)
        shorten_near_words("${page}" page)
        string(APPEND text "${page}")
    endforeach()
    set(code 64)
    foreach(word IN LISTS frequent_words)
        string(REPLACE "${word}," "${code}," text "${text}")
        math(EXPR code "${code} + 1")
    endforeach()
    string(REGEX REPLACE "0x000000([0-3].)," "0X\\1," text "${text}")
    string(REGEX REPLACE "0x0000([0-2].)(..)," "192+0X\\1,0X\\2," text "${text}")
    string(REGEX REPLACE "0x(..)(..)(..)(..)," "255,0X\\1,0X\\2,0X\\3,0X\\4,\n" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

set(arrays "")
set(rows "")
set(expansions "")
foreach(name IN LISTS VARIANTS)
    string(MAKE_C_IDENTIFIER ${name} array)
    file(READ ${MODULES}/${name}.words words)
    string(LENGTH "${words}," characters)
    math(EXPR count "${characters} / 11")

    # Each is an OpDecorate with Binding.
    string(REGEX MATCHALL "0x00040047,0x0000....,0x00000021,0x0000000." bindings "${words}")
    list(TRANSFORM bindings REPLACE ".+," "")
    list(SORT bindings)
    list(GET bindings -1 last_binding)

    shorten("${words}" bytes)
    string(APPEND arrays "constexpr std::uint8_t ${array}_bytes[] = {\n${bytes}};\n"
        "std::uint32_t ${array}_words[${count}];\n")
    string(APPEND rows "    {\"${name}\", ${array}_words, {}, {}, ${last_binding} + 1},\n")
    string(APPEND expansions "    upsweep::internal::expand_words("
        "${array}_bytes, frequent_words, ${page_words}, ${array}_words);\n")
endforeach()
list(JOIN frequent_words ", " frequent_words)
file(WRITE ${OUTPUT} "${stamp_line}
#include \"upsweep/internal/builtin_shaders.hpp\"
#include \"upsweep/internal/short_words.hpp\"

namespace {
constexpr std::uint32_t frequent_words[] = {${frequent_words}};
${arrays}
constexpr upsweep::Shader shaders[] = {
${rows}};

upsweep::Span<upsweep::Shader> expanded_shaders() {
${expansions}    return shaders;
}
}

upsweep::Span<upsweep::Shader> upsweep::internal::vulkan_shaders() {
    static const Span<Shader> table = expanded_shaders();
    return table;
}
")
