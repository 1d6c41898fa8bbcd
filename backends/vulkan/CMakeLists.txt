upsweep_add_runtime_library(vulkan
    src/adapter.cpp
    src/c_api.cpp
    src/dead_code.cpp
    src/descriptor_sets.cpp
    src/device.cpp
    src/encoder.cpp
    src/entry_points.cpp
    src/module_interface.cpp
    src/recognition.cpp
    src/shader_checks.cpp
    src/specialization.cpp
    src/zero_comparisons.cpp)
target_include_directories(upsweep_vulkan PRIVATE internal)
target_include_directories(upsweep_vulkan SYSTEM PRIVATE ${UPSWEEP_VULKAN_INCLUDE_DIR})
target_compile_definitions(upsweep_vulkan PRIVATE VK_NO_PROTOTYPES)
# The flag, where a system needs one, and not the target, which an installed package would have to find.
find_package(Threads REQUIRED)
target_link_libraries(upsweep_vulkan PUBLIC upsweep_core PRIVATE ${CMAKE_THREAD_LIBS_INIT})
