// What a digit's owner knows of its keys in a tile, and in the tiles around that.
#ifndef UPSWEEP_OPS_SORT_TILE_DIGITS_GLSL
#define UPSWEEP_OPS_SORT_TILE_DIGITS_GLSL

#include "ops/sort/counters.glsl"
#include "ops/sort/digits.glsl"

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

// On the multi-pass path: the own digits' keys in all tiles below `end`. A partition's last tile
// counts all before it, and the others count from their partition's start.
uvec2 keys_in_tiles_below(const uint end, const uint tiles) {
    uvec2 keys = uvec2(0u);
    if (end != 0u) {
        keys = load_own_digits(counts_word(end - 1u, 0u));
    }
    uint start = end - end % partition_tiles(tiles);
    if (start != 0u && start != end && end != tiles) {
        keys += load_own_digits(counts_word(start - 1u, 0u));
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
