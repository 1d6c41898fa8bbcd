// What the sort's kernels share: their constants, and the digits of keys.

#include "lib/config.glsl"

#include "lib/buffers.glsl"

// As `SortConstants` in core/src/kernel_interface.hpp. Offsets count words from a binding's start.
layout(push_constant, std430) uniform Constants {
    uint count;
    uint count_in_state;
    uint input_offset;
    uint output_offset;
    uint state_offset;
    uint payload_input_offset;
    uint payload_output_offset;
    // The scratch's copy of the payload shares a binding with its keys. The caller's is the extra
    // one.
    uint to_scratch;
    uint pass;
    uint pass_count;
    uint tile_length;
    // The compiler cannot know that this is 0.
    uint zero;
    // For each pass: its lowest bit in the key, plus 256 times its digit's mask.
    uvec4 digits[2];
}
constants;

const uint RADIX = 256u;
const uint MAX_PASSES = 4u * KEY_WORDS;

// After the scratch's header, a single pass keeps a ticket counter and a histogram for each pass,
// and then a row of status words for each tile. Otherwise there is a row for each partition.
const uint SORT_TICKETS = SCRATCH_HEADER;
const uint SORT_HISTOGRAMS = SORT_TICKETS + 64u;
const uint SORT_ROWS = LOOK_BACK ? SORT_HISTOGRAMS + MAX_PASSES * RADIX : SCRATCH_HEADER;

uint row_word(uint row, uint digit) {
    return constants.state_offset + SORT_ROWS + row * RADIX + digit;
}

uint histogram_word(uint pass, uint digit) {
    return constants.state_offset + SORT_HISTOGRAMS + pass * RADIX + digit;
}

uint load_count() {
    return constants.count_in_state != 0u ? state_words[constants.state_offset + SCRATCH_COUNT]
                                          : constants.count;
}

// A digit lies within one word of the key.
struct Digit {
    uint word;
    uint shift;
    uint mask;
};

Digit digit_of_pass(uint pass) {
    uint encoded = constants.digits[pass / 4u][pass % 4u];
    return Digit(KEY_WORDS == 1u ? 0u : encoded >> 5u & 1u, encoded & 31u, encoded >> 8u);
}

uint load_key_word(uint index, uint word) {
    return input_words[constants.input_offset + index * KEY_WORDS + word];
}

const uint SIGN = 0x80000000u;

// Maps a key's word to one that sorts ascending as an unsigned number.
uint ordered(uint word) {
    if (SCALAR == SCALAR_SIGNED) {
        word ^= SIGN;
    } else if (SCALAR == SCALAR_FLOAT) {
        word = word > SIGN ? ~word : word | SIGN;
    }
    return REVERSE ? ~word : word;
}

// The word that `ordered` maps to all ones.
uint last_key_word() {
    if (!REVERSE) {
        return SCALAR == SCALAR_UNSIGNED ? ~0u : ~SIGN;
    }
    return SCALAR == SCALAR_UNSIGNED ? 0u : SCALAR == SCALAR_SIGNED ? SIGN : ~0u;
}

uint digit_in(uint word, Digit digit) {
    return ordered(word) >> digit.shift & digit.mask;
}
