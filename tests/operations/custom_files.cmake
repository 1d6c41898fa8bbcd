# Variants of apps/verify/custom_io.glsl, each a few lines before its text.
set(template ${PROJECT_SOURCE_DIR}/apps/verify/custom_io.glsl)
set(operator ${PROJECT_SOURCE_DIR}/apps/examples/operators/integer_affine.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template} ${operator})
file(READ ${template} functions)
file(READ ${operator} integer_affine)

function(upsweep_add_custom_file name prelude)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.glsl)
    file(CONFIGURE OUTPUT ${source} CONTENT "${prelude}\n${functions}" @ONLY)
    upsweep_add_operator(upsweep_test_options NAME ${name} SOURCE ${source})
endfunction()

upsweep_add_custom_file(loaded_words "#define WITHOUT_STORE")
upsweep_add_custom_file(stored_words "#define WITHOUT_LOAD")
upsweep_add_custom_file(custom_floats "#define Value float")
upsweep_add_custom_file(custom_pairs "#define Value uvec2")
upsweep_add_custom_file(custom_maps "${integer_affine}\n#define Value Value")

# For the variants that tests compile as they run.
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/texts/custom_io_text.hpp
    CONTENT "#pragma once\ninline constexpr const char* custom_io_text = R\"(${functions})\";\n" @ONLY)
