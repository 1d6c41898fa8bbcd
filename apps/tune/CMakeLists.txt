find_package(fmt REQUIRED)

add_library(upsweep_tune STATIC fields.cpp search.cpp subjects.cpp tune.cpp)
upsweep_configure_tool(upsweep_tune)
target_include_directories(upsweep_tune PUBLIC ..)
target_link_libraries(upsweep_tune PUBLIC upsweep_bench PRIVATE fmt::fmt)
