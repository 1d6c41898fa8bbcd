// The digits of keys, and the tables in the scratch that count them.
#ifndef UPSWEEP_OPS_SORT_DIGITS_GLSL
#define UPSWEEP_OPS_SORT_DIGITS_GLSL

#include "io/keys.glsl"
#include "ops/sort/lines.glsl"

const uint PASSES_IN_KEY = passes_in_word * KEY_WORDS;

uvec2 key_at(const uint index) {
    return load_key(offset_of(input_binding), index);
}

uint counts_word(const uint tile, const uint digit) {
    return offset_of(scratch_binding) + constants.first_counts + tile * radix + digit;
}

// That of the digit 0.
uint histogram_word(const Line line, const uint pass) {
    return offset_of(scratch_binding) + constants.first_histogram +
           (line.number * PASSES_IN_KEY + pass) * radix;
}

// A digit lies within one word of the key.
struct Digit {
    uint word;
    uint shift;
    uint mask;
};

Digit digit_of_pass(const uint pass) {
    uint encoded = constants.digits[pass];
    return Digit(KEY_WORDS == 1u ? 0u : encoded >> 5u & 1u, encoded & 31u,
                 encoded >> digit_mask_shift);
}

uint digit_in(const uvec2 key, const Digit digit) {
    return word_of(ordered(key), digit.word) >> digit.shift & digit.mask;
}

#endif
