# cmake -DOUTPUT=<file.cpp> -P WriteStamp.cmake
# Defines upsweep::internal::kernel_stamp(), and writes the stamp beside it for the CMake package.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Stamp.cmake)
file(WRITE ${OUTPUT} "${stamp_line}
#include \"upsweep/internal/stamp.hpp\"

std::uint64_t upsweep::internal::kernel_stamp() {
    return 0x${stamp}U;
}
")
get_filename_component(directory ${OUTPUT} DIRECTORY)
file(WRITE ${directory}/upsweep-stamp.cmake "set_property(GLOBAL PROPERTY UPSWEEP_STAMP ${stamp})\n")
