// Stores of single units to the output.
#ifndef UPSWEEP_IO_OUTPUT_UNITS_GLSL
#define UPSWEEP_IO_OUTPUT_UNITS_GLSL

#include "interface/bindings.h"
#include "interface/format.h"
#include "io/narrow.glsl"

WORD_VIEW(READWRITE, output);

// Other threads may be storing to the same word. `value` has no bit above the unit's.
void store_unit(const uint unit, const uint value) {
    if (OUTPUT_BITS == 32u) {
        output_words[unit] = value;
    } else {
        uint shift = SHIFT_OF_UNIT(unit, OUTPUT_BITS);
        atomicAnd(output_words[WORD_OF_UNIT(unit, OUTPUT_BITS)],
                  ~(unit_mask(OUTPUT_BITS) << shift));
        atomicOr(output_words[WORD_OF_UNIT(unit, OUTPUT_BITS)], value << shift);
    }
}

#endif
