# find_package(upsweep [COMPONENTS vulkan gl standalone compiler])
cmake_policy(VERSION 3.21)

include(${CMAKE_CURRENT_LIST_DIR}/upsweep-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Shaders.cmake)

if("compiler" IN_LIST upsweep_FIND_COMPONENTS
        AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/upsweep-compiler-targets.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/upsweep-compiler-targets.cmake)
    get_target_property(_upsweep_type upsweep::compiler TYPE)
    if(_upsweep_type STREQUAL "STATIC_LIBRARY")
        include(${CMAKE_CURRENT_LIST_DIR}/CompilerDependencies.cmake)
    endif()
endif()

foreach(_upsweep_component IN LISTS upsweep_FIND_COMPONENTS)
    if(TARGET upsweep::${_upsweep_component})
        set(upsweep_${_upsweep_component}_FOUND TRUE)
    elseif(upsweep_FIND_REQUIRED_${_upsweep_component})
        set(upsweep_FOUND FALSE)
        set(upsweep_NOT_FOUND_MESSAGE "It was installed without upsweep::${_upsweep_component}.")
    endif()
endforeach()
