# The targets that write upsweep in a form that needs no shader tools.

set(tables "")
set(generators "")
foreach(table vulkan gl)
    if(TARGET upsweep_${table}_table)
        list(APPEND generators upsweep_${table}_table)
        list(APPEND tables $<TARGET_PROPERTY:upsweep_${table}_table,LIST>)
    endif()
endforeach()
# An archive has every kernel.
if(UPSWEEP_ONLY STREQUAL "")
    add_custom_target(source_archive
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DTABLES=${tables}"
            -DNAME=upsweep-${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/SourceArchive.cmake
        DEPENDS ${generators}
        WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        VERBATIM)
endif()

# For apps/bundle: the version, the libraries' sources, and their include folders, a line each.
set(sources "")
set(folders "")
get_property(libraries GLOBAL PROPERTY UPSWEEP_RUNTIME_LIBRARIES)
foreach(name IN LISTS libraries)
    get_target_property(directory upsweep_${name} SOURCE_DIR)
    get_target_property(files upsweep_${name} SOURCES)
    foreach(file IN LISTS files)
        cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${directory})
        list(APPEND sources ${file})
    endforeach()
    list(APPEND folders $<TARGET_PROPERTY:upsweep_${name},INCLUDE_DIRECTORIES>)
endforeach()
file(GENERATE OUTPUT library.txt CONTENT "${PROJECT_VERSION}\n${sources}\n${folders}\n")
