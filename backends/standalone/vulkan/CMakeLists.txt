find_path(UPSWEEP_VOLK_DIR volk.c
    HINTS ${UPSWEEP_VULKAN_INCLUDE_DIR}
    PATH_SUFFIXES Volk volk
    REQUIRED)

# volk has no namespace option, and a host may bring its own. So each of its globals gets a prefix.
file(READ ${UPSWEEP_VOLK_DIR}/volk.h volk_header)
string(REGEX MATCHALL "extern PFN_vk[A-Za-z0-9_]+| volk[A-Z][A-Za-z]+" names "${volk_header}")
list(TRANSFORM names REPLACE "extern PFN_| " "")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE ".+" "#define \\0 upsweep_\\0")
list(JOIN names "\n" renames)
file(CONFIGURE OUTPUT private_volk.h CONTENT "#pragma once\n@renames@\n#include <volk.h>\n")
file(CONFIGURE OUTPUT private_volk.c CONTENT "#include \"private_volk.h\"\n#include <volk.c>\n")

target_sources(upsweep_standalone PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/private_volk.c
    context.cpp
    driver.cpp
    instance.cpp
    memory.cpp)
target_include_directories(upsweep_standalone PRIVATE ${PROJECT_SOURCE_DIR}/backends/vulkan/internal)
target_include_directories(upsweep_standalone SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR} ${UPSWEEP_VOLK_DIR} ${UPSWEEP_VULKAN_INCLUDE_DIR})
target_compile_definitions(upsweep_standalone PRIVATE VK_NO_PROTOTYPES)
target_link_libraries(upsweep_standalone PRIVATE upsweep_vulkan ${CMAKE_DL_LIBS})
