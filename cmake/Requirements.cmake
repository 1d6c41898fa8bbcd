# Finds what the chosen targets are made with, and names all that is missing in one message.
set(missing "")

# Only the headers: every entry point comes from the host.
if(UPSWEEP_VULKAN AND TARGET Vulkan::Headers AND NOT UPSWEEP_VULKAN_INCLUDE_DIR)
    set(UPSWEEP_VULKAN_INCLUDE_DIR $<TARGET_PROPERTY:Vulkan::Headers,INTERFACE_INCLUDE_DIRECTORIES>)
elseif(UPSWEEP_VULKAN)
    # Headers serve any system, so these places are not moved under a cross build's root.
    find_path(UPSWEEP_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h
        HINTS ${Vulkan_INCLUDE_DIR} $ENV{VULKAN_SDK}/include
        NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    find_path(UPSWEEP_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h)
    if(NOT UPSWEEP_VULKAN_INCLUDE_DIR)
        string(APPEND missing " * The Vulkan headers.\n"
            "   Define the target Vulkan::Headers first, or set UPSWEEP_VULKAN_INCLUDE_DIR.\n"
            "   They are in the Vulkan SDK, Debian's libvulkan-dev and vcpkg's vulkan-headers.\n")
    elseif(CMAKE_CROSSCOMPILING AND EXISTS ${UPSWEEP_VULKAN_INCLUDE_DIR}/stdint.h)
        # A C library's headers lie there too, and may be those of another system.
        file(GLOB folders ${UPSWEEP_VULKAN_INCLUDE_DIR}/vulkan ${UPSWEEP_VULKAN_INCLUDE_DIR}/vk_video)
        set(UPSWEEP_VULKAN_INCLUDE_DIR ${PROJECT_BINARY_DIR}/vulkan-headers)
        file(COPY ${folders} DESTINATION ${UPSWEEP_VULKAN_INCLUDE_DIR})
    endif()
endif()

# A table is the modules of one group, as SPIR-V (vulkan), as text (gl) or as both (fault). Each is
# taken from <table>_table_dir, if its list there has our stamp and all the variants.
set(tables "")
set(stale "")
macro(_upsweep_want_table table wanted variants)
    set(${table}_table_dir "")
    set(${table}_table_variants ${${variants}})
    foreach(directory ${UPSWEEP_GENERATED_DIR} ${PROJECT_SOURCE_DIR}/generated)
        set(path ${directory}/${table}.txt)
        if(${wanted} AND NOT ${table}_table_dir AND EXISTS ${path})
            set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path} ${stamped_files})
            file(STRINGS ${path} listed)
            set(unlisted ${stamp} ${${variants}})
            list(REMOVE_ITEM unlisted ${listed})
            if(unlisted STREQUAL "")
                set(${table}_table_dir ${directory})
            elseif(stamp IN_LIST unlisted)
                set(stale "The kernels in ${directory} were generated from other sources. ")
            endif()
        endif()
    endforeach()
    if(${wanted} AND NOT ${table}_table_dir)
        list(APPEND tables ${table})
    endif()
endmacro()
_upsweep_want_table(vulkan UPSWEEP_VULKAN chosen_variants)
_upsweep_want_table(gl UPSWEEP_GL chosen_variants)
_upsweep_want_table(fault UPSWEEP_APPS fault_variants)
if(NOT tables)
    set(stale "")
elseif(stale)
    message(STATUS "upsweep: ${stale}Generating them again.")
endif()

set(glslang "")
if(tables)
    get_filename_component(beside_host "${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE}" DIRECTORY)
    find_program(UPSWEEP_GLSLANG NAMES glslangValidator glslang NAMES_PER_DIR
        HINTS ${beside_host} $ENV{VULKAN_SDK}/bin NO_CMAKE_FIND_ROOT_PATH
        DOC "The glslang program that compiles the built-in kernels")
    execute_process(COMMAND "${UPSWEEP_GLSLANG}" --version OUTPUT_VARIABLE answer ERROR_QUIET)
    if(answer MATCHES "Glslang Version: [0-9]+:([0-9]+)" AND CMAKE_MATCH_1 GREATER_EQUAL 11)
        set(glslang ${UPSWEEP_GLSLANG})
    endif()
endif()

set(lacks "")
if(UPSWEEP_COMPILER)
    include(${CMAKE_CURRENT_LIST_DIR}/CompilerDependencies.cmake)
    set(lacks ${UPSWEEP_COMPILER_LACKS})
endif()
set(translates OFF)
if("gl" IN_LIST tables OR "fault" IN_LIST tables)
    set(translates ON)
endif()
if(NOT lacks AND (translates OR (tables AND NOT glslang)))
    _upsweep_provide_shader_tool(lacks)
endif()

# The shader tool can stand in for the program.
if(lacks AND "vulkan" IN_LIST tables AND NOT glslang)
    string(APPEND missing " * The program glslangValidator or glslang, version 11 or later.\n"
        "   Put it on the PATH, or set UPSWEEP_GLSLANG.\n"
        "   It is in the Vulkan SDK, Debian's glslang-tools and Homebrew's glslang.\n")
endif()
if(lacks AND (translates OR UPSWEEP_COMPILER))
    _upsweep_describe_libraries(libraries "${lacks}")
    string(APPEND missing "${libraries}"
        "   upsweep::vulkan does without them, if UPSWEEP_GL and UPSWEEP_COMPILER are off.\n")
endif()
if(missing)
    message(FATAL_ERROR "${stale}To build upsweep, this is missing:\n${missing}")
endif()
