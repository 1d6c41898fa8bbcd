# cmake -DVARIANTS=<names> -DOUTPUT=<table.txt> -P ListTable.cmake
# Says that these modules lie ready, and from which sources.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Stamp.cmake)
list(JOIN VARIANTS "\n" lines)
file(WRITE ${OUTPUT} "${stamp}\n${lines}\n")
