upsweep_add_runtime_library(core
    src/compute.cpp
    src/device.cpp)
