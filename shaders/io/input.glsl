// Loads from the input, or by the host's own function.
#ifndef UPSWEEP_IO_INPUT_GLSL
#define UPSWEEP_IO_INPUT_GLSL

#include "interface/bindings.h"
#include "io/format.glsl"
#include "io/sequence.glsl"

WORD_VIEW(readonly, input);
QUAD_VIEW(readonly, input);

const uint INPUT_VECTOR_BITS = VECTOR_LENGTH * LOADED_UNITS * INPUT_UNIT_BITS;
const bool INPUT_FILLS_QUADS = FILLS_QUADS(INPUT_VECTOR_BITS);
const uint INPUT_BLOCK_SHIFT = BLOCK_SHIFT(INPUT_VECTOR_BITS, INPUT_UNIT_BITS);

// INPUT_START is the unit of a dispatch's first element, which has the index `first` in the call.
// LOAD_WORDS copies the element at a unit into an array, from its word `start` on.
#ifdef CUSTOM_LOAD
const bool INPUT_FILLS_BLOCKS = false;
#define INPUT_START(first) (first)
#define LOAD_WORDS(array, start, unit)                   \
    {                                                    \
        uint given[INPUT_WORDS];                         \
        custom_load(unit, given);                        \
        FOR_EACH_INPUT_WORD(array[start + i] = given[i]) \
    }
#else
const bool INPUT_FILLS_BLOCKS = FILLS_BLOCKS(INPUT_VECTOR_BITS, INPUT_UNIT_BITS);
#define INPUT_START(first) offset_of(input_binding)
#define LOAD_WORDS(array, start, unit) FOR_EACH_INPUT_WORD(array[start + i] = input_words[unit + i])
#endif

// Elements that lie side by side.
Sequence input_from(const uint first, const Bounds bounds) {
    return sequence_of(INPUT_START(first), INPUT_UNITS, bounds);
}

bool has_input_blocks(const Sequence source) {
    return lies_in_blocks(source, INPUT_UNITS, INPUT_BLOCK_SHIFT);
}

Value load_element(const Sequence source, const uint index) {
    uint unit = unit_at(source, index, 0u);
#ifdef HAS_FORMATS
    if (CONVERTS_INPUT) {
        return from_word(widen(LOAD_UNIT_UNMASKED(input_words, unit, INPUT_BITS)));
    }
#endif
    uint words[INPUT_WORDS];
    LOAD_WORDS(words, 0u, unit)
    return decode(words);
}

// The full vector that starts `further` past `first`, from a source that has blocks.
InputVector load_blocks(const Sequence source, const uint first, const uint further) {
    InputVector vector;
    uint start = first_block(source, first, further, INPUT_BLOCK_SHIFT);
#ifdef HAS_FORMATS
    if (!INPUT_FILLS_QUADS) {
        [[unroll]] for (uint i = 0u; i < INPUT_VECTOR_BITS / 32u; ++i) {
            vector.words[i] = input_words[start + i];
        }
        return vector;
    }
#endif
#if MAX_VECTOR_LENGTH * INPUT_WORDS >= 4
    [[unroll]] for (uint q = 0u; q < INPUT_VECTOR_BITS / 128u; ++q) {
        uvec4 quad = input_quads[start + q];
        vector.words[4u * q] = quad.x;
        vector.words[4u * q + 1u] = quad.y;
        vector.words[4u * q + 2u] = quad.z;
        vector.words[4u * q + 3u] = quad.w;
    }
#endif
    return vector;
}

#ifdef HAS_FORMATS
// Narrow units that lie side by side, from anywhere in a word.
InputVector load_shifted_words(const uint unit) {
    InputVector vector;
    uint start = WORD_OF_UNIT(unit, INPUT_BITS);
    uint shift = SHIFT_OF_UNIT(unit, INPUT_BITS);
    uint low = input_words[start];
    [[unroll]] for (uint i = 0u; i < INPUT_VECTOR_BITS / 32u; ++i) {
        // A vector that starts with its word has none beyond its last.
        uint high =
            input_words[start + i + (32u * (i + 1u) < INPUT_VECTOR_BITS ? 1u : min(shift, 1u))];
        vector.words[i] = low >> shift | high << (31u - shift) << 1u;
        low = high;
    }
    return vector;
}

InputVector gather_units(const Sequence source, const uint first, const uint further) {
    InputVector vector;
    [[unroll]] for (uint place = 0u; place < VECTOR_LENGTH; ++place) {
        uint unit = unit_at(source, first, further + PLACE_IN_VECTOR(place));
        uint word = WORD_OF_UNIT(place, INPUT_BITS);
        uint shift = SHIFT_OF_UNIT(place, INPUT_BITS);
        vector.words[word] = (shift == 0u ? 0u : vector.words[word]) |
                             LOAD_UNIT(input_words, unit, INPUT_BITS) << shift;
    }
    return vector;
}
#endif

// The same from any source.
InputVector load_units(const Sequence source, const uint first, const uint further) {
#ifdef HAS_FORMATS
    if (BOTH(BOTH(NARROW_INPUT, INPUT_FILLS_BLOCKS), !STRIDED)) {
        return load_shifted_words(lowest_unit(source, first) + further * source.step);
    }
    if (CONVERTS_INPUT) {
        return gather_units(source, first, further);
    }
#endif
    InputVector vector;
    uint start = unit_at(source, first, further);
    [[unroll]] for (uint place = 0u; place < VECTOR_LENGTH; ++place) {
        uint unit = start + PLACE_IN_VECTOR(place) * source.step;
        LOAD_WORDS(vector.words, place * INPUT_WORDS, unit)
    }
    return vector;
}

InputVector load_vector(const Sequence source, const uint first, const uint further) {
    if (INPUT_FILLS_BLOCKS) {
        if (has_input_blocks(source)) {
            return load_blocks(source, first, further);
        }
    }
    return load_units(source, first, further);
}

Value reduce_vector(InputVector vector) {
    Value total = element_of(vector, 0u);
    [[unroll]] for (uint e = 1u; e < VECTOR_LENGTH; ++e) {
        total = combine(total, element_of(vector, e));
    }
    return total;
}

#endif
