# The stamp is a digest of all that decides what the generated kernels hold. Tables of kernels, the
# shader tool and users' operators carry it, and are taken only by a library with the same stamp.
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)

set(watch CONFIGURE_DEPENDS)
if(CMAKE_SCRIPT_MODE_FILE)
    set(watch "")
endif()
file(GLOB_RECURSE glsl_files ${watch}
    ${root}/shaders/*.comp ${root}/shaders/*.glsl ${root}/shaders/*.h)
file(GLOB_RECURSE stamped_files ${watch}
    ${root}/cmake/kernels/*.cmake ${root}/shaders/*.cmake ${root}/shaders/*.[ch]pp)
list(APPEND stamped_files ${glsl_files})

set(stamp "")
foreach(path IN LISTS stamped_files)
    # This drops the carriage returns of a checkout on Windows.
    file(READ ${path} text)
    string(SHA256 stamp "${stamp}${text}")
endforeach()
string(SUBSTRING ${stamp} 0 16 stamp)

# The first line of a generated source.
set(stamp_line "// Generated from upsweep's sources of stamp ${stamp}. Do not edit.")
