add_test(NAME demos
    COMMAND ${UPSWEEP_PYTHON} -B -m unittest test_demos
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(demos PROPERTIES
    ENVIRONMENT "UPSWEEP_BIN=$<TARGET_FILE_DIR:upsweep-particles>")
