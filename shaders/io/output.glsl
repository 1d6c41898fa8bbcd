// Stores to the output.
#ifndef UPSWEEP_IO_OUTPUT_GLSL
#define UPSWEEP_IO_OUTPUT_GLSL

#include "interface/bindings.h"
#include "io/format.glsl"
#include "io/output_units.glsl"
#include "io/sequence.glsl"

// In place, the output's views are the input's too.
QUAD_VIEW(READWRITE, output);

const uint OUTPUT_VECTOR_BITS = VECTOR_LENGTH * OUTPUT_UNITS * OUTPUT_UNIT_BITS;
const bool OUTPUT_FILLS_QUADS = FILLS_QUADS(OUTPUT_VECTOR_BITS);
const bool OUTPUT_FILLS_BLOCKS = FILLS_BLOCKS(OUTPUT_VECTOR_BITS, OUTPUT_UNIT_BITS);
const uint OUTPUT_BLOCK_SHIFT = BLOCK_SHIFT(OUTPUT_VECTOR_BITS, OUTPUT_UNIT_BITS);

void store_element(const Sequence target, const uint index, Value value) {
    uint unit = unit_at(target, index, 0u);
#ifdef HAS_NARROW_OUTPUT
    store_unit(unit, NARROW_OUTPUT ? narrow(to_stored(value)) : to_stored(value));
#else
    uint words[WORDS];
    pack(to_stored(value), words);
    FOR_EACH_WORD(output_words[unit + i] = words[i])
#endif
}

void store_blocks(const uint start, OutputVector vector) {
#ifdef HAS_NARROW_OUTPUT
    if (!OUTPUT_FILLS_QUADS) {
        [[unroll]] for (uint i = 0u; i < OUTPUT_VECTOR_BITS / 32u; ++i) {
            output_words[start + i] = vector.words[i];
        }
        return;
    }
#endif
    [[unroll]] for (uint q = 0u; q < OUTPUT_VECTOR_BITS / 128u; ++q) {
        output_quads[start + q] = uvec4(vector.words[4u * q], vector.words[4u * q + 1u],
                                        vector.words[4u * q + 2u], vector.words[4u * q + 3u]);
    }
}

void store_units(const uint start, const uint step, OutputVector vector) {
    [[unroll]] for (uint place = 0u; place < VECTOR_LENGTH; ++place) {
        uint unit = start + PLACE_IN_VECTOR(place) * step;
#ifdef HAS_NARROW_OUTPUT
        store_unit(unit, LOAD_UNIT(vector.words, place, OUTPUT_BITS));
#else
        FOR_EACH_WORD(output_words[unit + i] = vector.words[place * WORDS + i])
#endif
    }
}

// The full vector that starts `further` past `first`.
void store_vector(const Sequence target, const uint first, const uint further,
                  OutputVector vector) {
    if (OUTPUT_FILLS_BLOCKS) {
        if (ALIGNED_OUTPUT || lies_in_blocks(target, OUTPUT_UNITS, OUTPUT_BLOCK_SHIFT)) {
            store_blocks(first_block(target, first, further, OUTPUT_BLOCK_SHIFT), vector);
            return;
        }
    }
    if (!BOTH(OUTPUT_FILLS_BLOCKS, ALIGNED_OUTPUT)) {
        store_units(unit_at(target, first, further), target.step, vector);
    }
}

#endif
