// Each digit has an owner among the threads, which follows its keys from tile to tile. A workgroup
// has at least 128 threads, so a thread owns one digit or two, and a uvec2 has a number for each.
#ifndef UPSWEEP_OPS_SORT_OWN_DIGITS_GLSL
#define UPSWEEP_OPS_SORT_OWN_DIGITS_GLSL

#include "collective/threads.glsl"
#include "ops/sort/digits.glsl"

const uint OWN_DIGITS = DIVIDE_UP(radix, THREADS);

#define FOR_EACH_OWN_DIGIT(i) [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i)

uint own_digit(const uint i) {
    return thread_index() * OWN_DIGITS + i;
}

bool owns_digits() {
    return THREADS <= radix || thread_index() < radix;
}

// `first` is the scratch's word for the digit 0.
uvec2 load_own_digits(const uint first) {
    uvec2 keys = uvec2(0u);
    FOR_EACH_OWN_DIGIT(i) {
        if (owns_digits()) {
            keys[i] = scratch_words[first + own_digit(i)];
        }
    }
    return keys;
}

// The own digits' keys in a tile.
struct DigitsInTile {
    uvec2 keys;
    // How far they move from the staged tile to the output, less the earlier tiles' keys.
    uvec2 displacement;
};

// For each digit, how far its keys move from the staged tile to the output.
shared uint staged_to_output[radix];

#endif
