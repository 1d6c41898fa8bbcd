// Keys to be sorted, and their order. A key is its low and its high word, or one word and a 0. A
// narrow key lies at the top of its word, and then orders as a wide one of its class does.
#ifndef UPSWEEP_IO_KEYS_GLSL
#define UPSWEEP_IO_KEYS_GLSL

#include "interface/buffers.h"
#include "interface/parameters.glsl"
#include "io/narrow.glsl"

WORD_VIEW(readonly, input);

const uint KEY_SIGN = 0x80000000u;

// An item is a word of a wide key, or a whole narrow one.
uint load_key_item(const uint item) {
    return load_item_unmasked(input_words, item, INPUT_BITS) << (32u - INPUT_BITS);
}

uvec2 load_key(const uint offset, const uint index) {
    uint item = offset + index * KEY_WORDS;
    return uvec2(load_key_item(item), KEY_WORDS == 2u ? load_key_item(item + 1u) : 0u);
}

uint word_of(const uvec2 key, const uint word) {
    return KEY_WORDS == 1u || word == 0u ? key.x : key.y;
}

// Maps a key to one that sorts ascending as an unsigned number.
uvec2 ordered(const uvec2 key) {
    uint top = word_of(key, 1u);
    uint below = KEY_WORDS == 1u ? 0u : key.x;
    if (KEY_SCALAR == Scalar_signed_integer) {
        top ^= KEY_SIGN;
    } else if (KEY_SCALAR == Scalar_floating) {
        bool is_negative = (top | min(below, 1u)) > KEY_SIGN;
        top = is_negative ? ~top : top | KEY_SIGN;
        below = is_negative ? ~below : below;
    }
    if (DESCENDING) {
        top = ~top;
        below = ~below;
    }
    return KEY_WORDS == 1u ? uvec2(top, 0u) : uvec2(below, top);
}

// The key that `ordered` maps to all ones.
uvec2 last_key() {
    uint below = DESCENDING && KEY_SCALAR != Scalar_floating ? 0u : ~0u;
    bool flips_sign = KEY_SCALAR == Scalar_signed_integer ||
                      (KEY_SCALAR == Scalar_floating && DESCENDING_NUMBER == 0u);
    uint top = flips_sign ? below ^ KEY_SIGN : below;
    return KEY_WORDS == 1u ? uvec2(top, 0u) : uvec2(below, top);
}

#endif
