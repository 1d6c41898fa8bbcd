// What the sort's kernels share: the digits of keys, and the tables in the scratch.
#ifndef UPSWEEP_OPS_SORT_KEYS_GLSL
#define UPSWEEP_OPS_SORT_KEYS_GLSL

#include "interface/parameters.glsl"
#include "interface/sort.h"
#include "io/count.glsl"
#include "io/scratch.glsl"

WORD_VIEW(readonly, input);

const uint KEY_SIGN = 0x80000000u;

#define key_count() live_count(offset_of(count_role), 0u, constants.count)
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

Digit digit_of_pass(uint pass) {
    uint encoded = constants.digits[pass / 4u][pass % 4u];
    return Digit(KEY_WORDS == 1u ? 0u : encoded >> 5u & 1u, encoded & 31u,
                 encoded >> digit_mask_shift);
}

uint load_key_word(uint index, uint word) {
    return input_words[offset_of(input_role) + index * KEY_WORDS + word];
}

// Maps a key's word to one that sorts ascending as an unsigned number.
uint ordered(uint word) {
    if (KEY_SCALAR == Scalar_signed_integer) {
        word ^= KEY_SIGN;
    } else if (KEY_SCALAR == Scalar_floating) {
        word = word > KEY_SIGN ? ~word : word | KEY_SIGN;
    }
    return DESCENDING ? ~word : word;
}

// The word that `ordered` maps to all ones.
uint last_key_word() {
    if (KEY_SCALAR == Scalar_unsigned_integer) {
        return DESCENDING ? 0u : ~0u;
    }
    return !DESCENDING ? ~KEY_SIGN : KEY_SCALAR == Scalar_signed_integer ? KEY_SIGN : ~0u;
}

uint digit_in(uint word, Digit digit) {
    return ordered(word) >> digit.shift & digit.mask;
}

#endif
