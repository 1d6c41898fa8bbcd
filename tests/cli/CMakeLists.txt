add_executable(npy_copy npy_copy.cpp)
upsweep_configure_tool(npy_copy)
set_target_properties(npy_copy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
target_link_libraries(npy_copy PRIVATE upsweep_cli_support)

# ./fuzz builds and runs the fuzzer. This keeps it compiling, and in clang-tidy's sight.
add_library(npy_fuzzer OBJECT npy_fuzzer.cpp)
upsweep_configure_tool(npy_fuzzer)
target_link_libraries(npy_fuzzer PRIVATE upsweep_cli_support)

find_program(UPSWEEP_PYTHON python3 HINTS /usr/bin REQUIRED DOC "A Python that has NumPy")
foreach(suite files indices operations pieces tensors tune types usage)
    add_test(NAME cli_${suite}
        COMMAND ${UPSWEEP_PYTHON} -B -m unittest test_${suite}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(cli_${suite} PROPERTIES
        ENVIRONMENT "UPSWEEP=$<TARGET_FILE:upsweep_cli>;NPY_COPY=$<TARGET_FILE:npy_copy>")
endforeach()
set_property(TEST cli_tune APPEND PROPERTY
    ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} GENERATED=${PROJECT_BINARY_DIR}/internal)
