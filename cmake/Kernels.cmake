# What the rest of the build knows of the kernels' sources.
include(${CMAKE_CURRENT_LIST_DIR}/kernels/Catalog.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/kernels/Stamp.cmake)
set(kernel_scripts ${CMAKE_CURRENT_LIST_DIR}/kernels)

# An upgrade may bring files that are dated before the last build, so the stamp is a source too.
set(stamp_file ${PROJECT_BINARY_DIR}/internal/stamp.txt)
file(CONFIGURE OUTPUT ${stamp_file} CONTENT "${stamp}\n")
list(APPEND stamped_files ${stamp_file})

set_property(GLOBAL PROPERTY UPSWEEP_STAMP ${stamp})
set_property(GLOBAL PROPERTY UPSWEEP_STAMPED ${stamped_files})
if(UPSWEEP_COMPILER AND NOT CMAKE_CROSSCOMPILING)
    set_property(GLOBAL PROPERTY UPSWEEP_TOOL_IN_TREE ON)
endif()

# Adds a file to the target that a script of cmake/kernels writes from those sources.
function(upsweep_add_stamped_source target name script)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -P ${kernel_scripts}/${script}
        DEPENDS ${stamped_files}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
