include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/upsweep)
# The `upsweep` command is the only thing in another component.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME upsweep_library)

# Installed files find each other by relative paths, so the prefix can be moved.
function(upsweep_install_target target directory)
    file(RELATIVE_PATH libraries ${directory} ${CMAKE_INSTALL_FULL_LIBDIR})
    if(APPLE)
        set(origin @loader_path)
    else()
        set(origin $ORIGIN)
    endif()
    if(BUILD_SHARED_LIBS)
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${origin}/${libraries})
    endif()
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${target} ${ARGN} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

function(upsweep_install_pkg_config name)
    set(directory ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    file(RELATIVE_PATH to_headers ${directory} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    get_target_property(requires upsweep_${name} LINK_LIBRARIES)
    list(FILTER requires INCLUDE REGEX "^upsweep(_|::)")
    list(TRANSFORM requires REPLACE "^upsweep(_|::)(.+)" "upsweep-\\2 = ${PROJECT_VERSION}")
    list(JOIN requires ", " requires)
    # For a host that links with a C compiler. All other libraries require the core.
    set(runtime "")
    if(name STREQUAL "core" AND NOT BUILD_SHARED_LIBS)
        set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    endif()
    list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
    list(TRANSFORM runtime PREPEND -l)
    if(name STREQUAL "vulkan" AND NOT BUILD_SHARED_LIBS)
        find_package(Threads REQUIRED)
        list(APPEND runtime ${CMAKE_THREAD_LIBS_INIT})
    endif()
    list(JOIN runtime " " runtime)
    configure_file(cmake/upsweep.pc.in upsweep-${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/upsweep-${name}.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

get_property(libraries GLOBAL PROPERTY UPSWEEP_LIBRARIES)
foreach(name IN LISTS libraries)
    # The compiler is exported apart, so that other hosts need not have glslang.
    set(export upsweep-targets)
    if(name STREQUAL "compiler")
        set(export upsweep-compiler-targets)
    endif()
    upsweep_install_target(upsweep_${name} ${CMAKE_INSTALL_FULL_LIBDIR} EXPORT ${export})
    get_target_property(directory upsweep_${name} SOURCE_DIR)
    install(DIRECTORY ${directory}/include/ TYPE INCLUDE)
endforeach()
install(DIRECTORY shaders/include/ TYPE INCLUDE)

get_property(libraries GLOBAL PROPERTY UPSWEEP_RUNTIME_LIBRARIES)
foreach(name IN LISTS libraries)
    upsweep_install_pkg_config(${name})
endforeach()

if(UPSWEEP_COMPILER)
    upsweep_install_target(upsweep_shader_tool ${CMAKE_INSTALL_FULL_BINDIR} EXPORT upsweep-targets)
    install(EXPORT upsweep-compiler-targets NAMESPACE upsweep:: DESTINATION ${package_dir})
    install(FILES cmake/CompilerDependencies.cmake DESTINATION ${package_dir})
endif()
if(TARGET upsweep_cli)
    upsweep_install_target(upsweep_cli ${CMAKE_INSTALL_FULL_BINDIR} COMPONENT upsweep_command)
endif()

write_basic_package_version_file(upsweep-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT upsweep-targets NAMESPACE upsweep:: DESTINATION ${package_dir})
install(FILES
        cmake/Shaders.cmake
        cmake/upsweep-config.cmake
        ${PROJECT_BINARY_DIR}/upsweep-config-version.cmake
    DESTINATION ${package_dir})
# The stamp is that of the last build: shaders may have been edited since it was configured.
install(FILES ${PROJECT_BINARY_DIR}/core/upsweep-stamp.cmake DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/upsweep)
