# cmake -DROOT=<checkout> -DTABLES=<lists of modules> -DNAME=<name> -P SourceArchive.cmake
# Writes <name>.tar.gz here: the tracked files as they are now, and the kernels made from them.
execute_process(COMMAND git ls-files
    WORKING_DIRECTORY ${ROOT}
    OUTPUT_VARIABLE files OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" files "${files}")

set(stage ${CMAKE_CURRENT_BINARY_DIR}/${NAME})
file(REMOVE_RECURSE ${stage})
foreach(path IN LISTS files)
    get_filename_component(directory ${path} DIRECTORY)
    file(COPY ${ROOT}/${path} DESTINATION ${stage}/${directory})
endforeach()
foreach(table IN LISTS TABLES)
    get_filename_component(directory ${table} DIRECTORY)
    set(kinds words)
    if(table MATCHES "gl.txt$")
        set(kinds glsl essl constant_bytes)
    endif()
    file(STRINGS ${table} variants)
    list(POP_FRONT variants stamp)
    foreach(kind IN LISTS kinds)
        list(TRANSFORM variants REPLACE ".+" "${directory}/builtin/\\0.${kind}" OUTPUT_VARIABLE files)
        file(COPY ${files} DESTINATION ${stage}/generated/builtin)
    endforeach()
    file(COPY ${table} DESTINATION ${stage}/generated)
endforeach()
# With one date for all files, a build that takes up any of them takes up all.
file(ARCHIVE_CREATE OUTPUT ${stage}.tar.gz PATHS ${NAME} FORMAT gnutar COMPRESSION GZip MTIME now)
file(REMOVE_RECURSE ${stage})
message(STATUS "Wrote ${stage}.tar.gz")
