# A host as emulators are: it bundles the Vulkan headers, volk and glslang, and takes upsweep from
# UPSWEEP_URL. Its program is the example of the occlusion counters.
cmake_minimum_required(VERSION 3.21)
project(emulator C CXX)

set(bundled ${CMAKE_BINARY_DIR}/bundled)
file(COPY /usr/include/vulkan /usr/include/vk_video /usr/include/volk.c /usr/include/volk.h
    DESTINATION ${bundled})
add_library(vulkan_headers INTERFACE)
add_library(Vulkan::Headers ALIAS vulkan_headers)
target_include_directories(vulkan_headers INTERFACE $<BUILD_INTERFACE:${bundled}>)
include(../OwnGlslang.cmake)

set(UPSWEEP_VULKAN ON)
include(FetchContent)
FetchContent_Declare(upsweep GIT_REPOSITORY ${UPSWEEP_URL} GIT_TAG ${UPSWEEP_TAG})
FetchContent_MakeAvailable(upsweep)

set(UPSWEEP_VOLK_DIR ${bundled})
add_subdirectory(${upsweep_SOURCE_DIR}/apps/examples/vulkan program)
