upsweep_add_runtime_library(gl
    src/attach.cpp
    src/c_api.cpp
    src/encoder.cpp
    src/host_state.cpp
    src/known_values.cpp
    src/program.cpp
    src/pruning.cpp
    src/rewrites.cpp
    src/subroutines.cpp)
target_link_libraries(upsweep_gl PUBLIC upsweep_core)
