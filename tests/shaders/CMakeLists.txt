upsweep_add_test(shaders
    SOURCES emitted_test.cpp kernel_test.cpp layers_test.cpp operator_test.cpp packing_test.cpp
        specialization_test.cpp
    LIBRARIES upsweep::compiler upsweep::gl upsweep::vulkan SPIRV-Tools-opt spirv-cross-core
        upsweep_packing upsweep_test_shaders)
upsweep_add_test(translation
    SOURCES translation_test.cpp
    LIBRARIES upsweep::compiler upsweep_test_support)
upsweep_add_operator(translation_test NAME doubling SOURCE doubling.glsl)
foreach(test shaders_test translation_test)
    target_include_directories(${test} PRIVATE ${PROJECT_SOURCE_DIR}/shaders/compiler/src)
endforeach()
target_compile_definitions(shaders_test PRIVATE
    "UPSWEEP_MODULES=\"$<TARGET_PROPERTY:upsweep_vulkan_table,MODULES>\"")
target_include_directories(shaders_test PRIVATE
    ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_SOURCE_DIR}/backends/vulkan/src)
