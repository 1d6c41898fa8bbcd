// The digits of keys, and the tables in the scratch that count them.
#ifndef UPSWEEP_OPS_SORT_DIGITS_GLSL
#define UPSWEEP_OPS_SORT_DIGITS_GLSL

#include "interface/parameters.glsl"
#include "interface/sort.h"
#include "io/keys.glsl"
#include "io/scratch.glsl"

#define key_at(index) load_key(offset_of(input_role), index)
#define entry_word(entry, digit) \
    (offset_of(scratch_role) + constants.first_entry + (entry)*radix + (digit))
#define histogram_word(pass, digit) \
    (offset_of(scratch_role) + sort_histograms + (pass)*radix + (digit))

// A digit lies within one word of the key.
struct Digit {
    uint word;
    uint shift;
    uint mask;
};

Digit digit_of_pass(const uint pass) {
    uint encoded = constants.digits[pass / 4u][pass % 4u];
    return Digit(KEY_WORDS == 1u ? 0u : encoded >> 5u & 1u, encoded & 31u,
                 encoded >> digit_mask_shift);
}

uint digit_in(const uvec2 key, const Digit digit) {
    return word_of(ordered(key), digit.word) >> digit.shift & digit.mask;
}

#endif
