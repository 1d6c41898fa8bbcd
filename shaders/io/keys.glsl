// Keys to be sorted, and their order. A key is its low and its high word, or one word and a 0. A
// narrow key lies at the top of its word.
#ifndef UPSWEEP_IO_KEYS_GLSL
#define UPSWEEP_IO_KEYS_GLSL

#include "interface/bindings.h"
#include "interface/format.h"
#include "interface/keys.h"
#include "io/narrow.glsl"
#include "quirks.glsl"

WORD_VIEW(readonly, input);

const uint KEY_SIGN = 0x80000000u;

// A unit is a word of a wide key, or a whole narrow one.
uint load_key_unit(const uint unit) {
    return LOAD_UNIT_UNMASKED(input_words, unit, INPUT_BITS) << (32u - INPUT_BITS);
}

uvec2 load_key(const uint offset, const uint index) {
    uint unit = offset + index * KEY_WORDS;
    return uvec2(load_key_unit(unit), KEY_WORDS == 2u ? load_key_unit(unit + 1u) : 0u);
}

uint word_of(const uvec2 key, const uint word) {
    return KEY_WORDS == 1u || word == 0u ? key.x : key.y;
}

// Maps a key to one that sorts ascending as an unsigned number. A float becomes its distance from
// -infinity, which both zeros share, and every NaN becomes all ones.
uvec2 ordered(const uvec2 key) {
    uint top = word_of(key, 1u);
    uint below = KEY_WORDS == 1u ? 0u : key.x;
    if (KEY_SCALAR == Scalar_signed_integer) {
        top ^= KEY_SIGN;
    } else if (KEY_SCALAR == Scalar_floating) {
        bool is_negative = top >= KEY_SIGN;
        uint magnitude = top & ~KEY_SIGN;
        uint borrow = min(below, 1u);
        bool is_nan = (magnitude | borrow) > KEY_INFINITY;
        uint negated_top = 0u - magnitude - borrow;
        uint negated_below = 0u - below;
        top = KEY_INFINITY + (is_negative ? negated_top : magnitude);
        below = is_negative ? negated_below : below;
        top = is_nan ? ~0u : top;
        below = is_nan ? ~0u : below;
    }
    if (DESCENDING) {
        top = ~top;
        below = ~below;
    }
    return KEY_WORDS == 1u ? uvec2(top, 0u) : uvec2(below, top);
}

// A key that `ordered` maps to all ones.
uvec2 last_key() {
    uint below = DESCENDING ? 0u : ~0u;
    uint top = KEY_SCALAR == Scalar_signed_integer ? below ^ KEY_SIGN : below;
    if (BOTH(KEY_SCALAR == Scalar_floating, DESCENDING)) {
        top = KEY_SIGN | KEY_INFINITY;
    }
    return KEY_WORDS == 1u ? uvec2(top, 0u) : uvec2(below, top);
}

#endif
