upsweep_add_test(verify
    SOURCES checking_test.cpp parity_test.cpp reference_test.cpp
    LIBRARIES upsweep_test_support)
