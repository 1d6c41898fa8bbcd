// The output of sorted keys.
#ifndef UPSWEEP_IO_KEY_OUTPUT_GLSL
#define UPSWEEP_IO_KEY_OUTPUT_GLSL

#include "io/output_units.glsl"

// Both hold a unit as `load_key_unit` gives it.
uint load_output_key_unit(const uint unit) {
    return LOAD_UNIT_UNMASKED(output_words, unit, OUTPUT_BITS) << (32u - OUTPUT_BITS);
}

void store_key_unit(const uint unit, const uint word) {
    store_unit(unit, word >> (32u - OUTPUT_BITS));
}

#endif
