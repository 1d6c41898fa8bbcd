# cmake -DCOMPILE=<command> -DROOT=<shaders> -DKERNEL=<file> -DOUTPUT=<file> -DLISTS=<files>
#     [-DSTRICT=ON] -P ...
# The one rule for built-in SPIR-V. The command writes OUTPUT.raw as `glslangValidator -x` does.
# OUTPUT gets its words without names, as "0x07230203,0x00010000,...", and OUTPUT.d its sources.
cmake_minimum_required(VERSION 3.21)

# If the build stops halfway, no list may vouch for a module of other sources.
file(REMOVE ${LISTS})
execute_process(COMMAND ${COMPILE} RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(failed OR log MATCHES "WARNING")
    message("${log}")
    if(failed OR STRICT)
        message(FATAL_ERROR "${KERNEL} does not compile for ${OUTPUT}")
    endif()
endif()
file(READ ${OUTPUT}.raw words)
file(REMOVE ${OUTPUT}.raw)
string(REGEX REPLACE "//[^\n]*|[ \t\r\n]+" "" words "${words}")

# `-g0` does nothing in a glslang that was built without SPIRV-Tools. Names lie between OpSource and
# the first OpDecorate or OpMemberDecorate. No word of a string or id looks like one of those.
string(FIND "${words}" "0x00030003," names)
string(REGEX MATCH "0x000[3-9]004[78],.*" after_names "${words}")
string(SUBSTRING "${words}" 0 ${names} before_names)
if(names EQUAL -1 OR after_names STREQUAL "")
    message(FATAL_ERROR "${COMPILE} did not write a SPIR-V module")
endif()
file(WRITE ${OUTPUT} "${before_names}${after_names}")

set(sources "")
set(unread ${KERNEL})
while(unread)
    list(POP_FRONT unread name)
    if(EXISTS ${ROOT}/${name} AND NOT ${ROOT}/${name} IN_LIST sources)
        list(APPEND sources ${ROOT}/${name})
        file(STRINGS ${ROOT}/${name} includes REGEX "^ *# *include")
        list(TRANSFORM includes REPLACE "[^\"]*\"([^\"]*)\".*" "\\1")
        list(APPEND unread ${includes})
    endif()
endwhile()
string(REGEX REPLACE "[ #]" "\\\\\\0" rule "${OUTPUT}:;${sources}")
list(JOIN rule " " rule)
file(WRITE ${OUTPUT}.d "${rule}\n")
