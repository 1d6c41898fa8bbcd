upsweep_add_test(c SOURCES c_test.cpp c_custom_test.cpp
    LIBRARIES upsweep_test_host upsweep_test_support)

foreach(api gl gles)
    add_test(NAME example_c_${api} COMMAND upsweep-example-c ${api})
endforeach()
