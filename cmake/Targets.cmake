# Only ELF has symbol versions, which let the libraries keep their names through minor versions.
set(UPSWEEP_VERSIONS_SYMBOLS OFF)
if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(UPSWEEP_VERSIONS_SYMBOLS ON)
    include(${CMAKE_CURRENT_LIST_DIR}/Exports.cmake)
endif()

# Our language level and warnings, on one target. Nothing is set globally.
function(upsweep_configure_target target standard)
    set_target_properties(${target} PROPERTIES
        CXX_STANDARD ${standard}
        CXX_STANDARD_REQUIRED ON
        CXX_EXTENSIONS OFF
        COMPILE_WARNING_AS_ERROR ${UPSWEEP_WARNINGS_AS_ERRORS})
    if(UPSWEEP_VERSIONS_SYMBOLS)
        set_target_properties(${target} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
    endif()
endfunction()

# A public library: upsweep_<name>, known to users as upsweep::<name>.
function(upsweep_add_library name)
    add_library(upsweep_${name} ${ARGN})
    add_library(upsweep::${name} ALIAS upsweep_${name})
    upsweep_configure_target(upsweep_${name} 17)
    target_compile_features(upsweep_${name} PUBLIC cxx_std_17)
    target_include_directories(upsweep_${name}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/core/internal ${PROJECT_BINARY_DIR}/internal)
    set_target_properties(upsweep_${name} PROPERTIES
        EXPORT_NAME ${name}
        POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        WINDOWS_EXPORT_ALL_SYMBOLS ON)
    if(BUILD_SHARED_LIBS)
        set_target_properties(upsweep_${name} PROPERTIES CXX_VISIBILITY_PRESET default)
    endif()
    if(UPSWEEP_VERSIONS_SYMBOLS)
        set_target_properties(upsweep_${name} PROPERTIES
            SOVERSION ${PROJECT_VERSION_MAJOR}
            C_VISIBILITY_PRESET hidden
            LINK_DEPENDS ${PROJECT_BINARY_DIR}/exports.map)
        target_link_options(upsweep_${name} PRIVATE
            "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map")
    endif()
    set_property(GLOBAL APPEND PROPERTY UPSWEEP_LIBRARIES ${name})
endfunction()

# Compiles the files in each folder below src/ together, which takes under half the time.
function(upsweep_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${UPSWEEP_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        if(NOT source MATCHES "c_api" AND source MATCHES "^(src.*)/")
            string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} folder)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
        endif()
    endforeach()
endfunction()

# A library that hosts link: it has neither exceptions nor RTTI.
function(upsweep_add_runtime_library name)
    upsweep_add_library(${name} ${ARGN})
    upsweep_unite_folders(upsweep_${name})
    set_property(GLOBAL APPEND PROPERTY UPSWEEP_RUNTIME_LIBRARIES ${name})
    if(NOT MSVC)
        target_compile_options(upsweep_${name} PRIVATE -fno-exceptions -fno-rtti)
    endif()
endfunction()

# A program or a support library of ours: C++20, with access to the internal headers.
function(upsweep_configure_tool target)
    upsweep_configure_target(${target} 20)
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR}/core/internal ${PROJECT_BINARY_DIR}/internal)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
