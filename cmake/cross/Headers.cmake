# All that the library and the command take from Debian's packages is headers, and right for any
# system. They lie among the build machine's own, so a cross build gets a root that links to them.
set(cross_root ${CMAKE_BINARY_DIR}/root)
file(MAKE_DIRECTORY ${cross_root}/include)
foreach(name CLI EGL KHR fmt nlohmann vk_video volk.c volk.h vulkan)
    file(CREATE_LINK /usr/include/${name} ${cross_root}/include/${name} SYMBOLIC)
endforeach()

foreach(package CLI11 fmt nlohmann_json)
    set(stem ${cross_root}/lib/cmake/${package}/${package})
    file(CONFIGURE OUTPUT ${stem}ConfigVersion.cmake CONTENT "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
    file(CONFIGURE OUTPUT ${stem}Config.cmake @ONLY CONTENT [[
if(NOT TARGET @package@::@package@)
    add_library(@package@::@package@ INTERFACE IMPORTED)
    target_include_directories(@package@::@package@ INTERFACE "@cross_root@/include")
    if(CMAKE_FIND_PACKAGE_NAME STREQUAL "fmt")
        target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
        add_library(fmt::fmt-header-only ALIAS fmt::fmt)
    endif()
endif()
]])
endforeach()

set(CMAKE_FIND_ROOT_PATH ${cross_root})
set(CMAKE_PREFIX_PATH ${cross_root})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
