add_library(upsweep_test_support STATIC devices.cpp)
upsweep_configure_tool(upsweep_test_support)
target_include_directories(upsweep_test_support PUBLIC ..)
target_link_libraries(upsweep_test_support PUBLIC upsweep_verify GTest::gtest)
