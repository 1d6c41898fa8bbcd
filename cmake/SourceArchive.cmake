# cmake -DROOT=<checkout> -DTABLES=<files> -DNAME=<name> -P SourceArchive.cmake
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
file(COPY ${TABLES} DESTINATION ${stage}/generated)
# With one date for all files, a build that takes up any of them takes up all.
file(ARCHIVE_CREATE OUTPUT ${stage}.tar.gz PATHS ${NAME} FORMAT gnutar COMPRESSION GZip MTIME now)
file(REMOVE_RECURSE ${stage})
message(STATUS "Wrote ${stage}.tar.gz")
