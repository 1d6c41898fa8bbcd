# macOS 13 on Apple silicon, with Zig's Clang and linker, which need no SDK.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
find_program(UPSWEEP_ZIG zig REQUIRED)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES UPSWEEP_ZIG)
set(CMAKE_C_COMPILER ${UPSWEEP_ZIG} cc -target aarch64-macos.13.0)
set(CMAKE_CXX_COMPILER ${UPSWEEP_ZIG} c++ -target aarch64-macos.13.0)
set(CMAKE_AR ${UPSWEEP_ZIG} CACHE FILEPATH "")
foreach(language C CXX)
    # Without -O2, Zig would spend a minute on a debug C++ library for CMake's probes. It also
    # sanitizes each file that is not optimized.
    set(CMAKE_${language}_FLAGS_INIT "-O2 -fno-sanitize=undefined")
    set(CMAKE_${language}_ARCHIVE_CREATE "<CMAKE_AR> ar --format=darwin qcs <TARGET> <OBJECTS>")
    set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()
# CMake insists on this tool, but runs it only to install shared libraries.
set(CMAKE_INSTALL_NAME_TOOL install_name_tool CACHE FILEPATH "")
include(${CMAKE_CURRENT_LIST_DIR}/Headers.cmake)
