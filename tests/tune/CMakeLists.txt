upsweep_add_test(tune SOURCES search_test.cpp LIBRARIES upsweep_tune)
