# All that the library and the command take from Debian's packages is headers, and right for any
# system. They lie among the build machine's own, so a cross build gets a root that links to them.
set(cross_root ${CMAKE_BINARY_DIR}/root)
file(MAKE_DIRECTORY ${cross_root}/include)
foreach(name CLI EGL KHR fmt nlohmann vk_video volk.c volk.h vulkan)
    file(CREATE_LINK /usr/include/${name} ${cross_root}/include/${name} SYMBOLIC)
endforeach()

foreach(target CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json)
    string(REGEX REPLACE "::.+" "" package ${target})
    file(CONFIGURE OUTPUT ${cross_root}/lib/cmake/${package}/${package}Config.cmake @ONLY CONTENT [[
if(NOT TARGET @target@)
    add_library(@target@ INTERFACE IMPORTED)
    target_include_directories(@target@ INTERFACE "@cross_root@/include")
    target_compile_definitions(@target@ INTERFACE FMT_HEADER_ONLY)
endif()
]])
endforeach()

set(CMAKE_FIND_ROOT_PATH ${cross_root})
set(CMAKE_PREFIX_PATH ${cross_root})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
