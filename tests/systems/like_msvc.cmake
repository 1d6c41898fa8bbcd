# 32-bit Windows, with Zig's Clang made strict where MSVC is: no GNU extensions, no long literals,
# and a library whose iterators are not pointers and whose headers bring in few others.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR X86)
find_program(UPSWEEP_ZIG zig REQUIRED)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES UPSWEEP_ZIG)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
find_program(CMAKE_AR llvm-ar REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib REQUIRED)
foreach(language C CXX)
    set(CMAKE_${language}_FLAGS_INIT "-O2 -fno-sanitize=undefined")
endforeach()
set(CMAKE_C_COMPILER ${UPSWEEP_ZIG} cc -target x86-windows-gnu)
set(CMAKE_CXX_COMPILER ${UPSWEEP_ZIG} c++ -target x86-windows-gnu)
string(APPEND CMAKE_CXX_FLAGS_INIT " -pedantic-errors -Werror=gnu -Werror=overlength-strings"
    " -fno-operator-names -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES"
    " -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW")
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/cross/Headers.cmake)
