#version 450
#extension GL_GOOGLE_include_directive : require

// Counts digits. For a single pass, each line gets a histogram for every pass, and the tiles'
// status is cleared. Otherwise each tile gets this pass's counts from the start of its partition to
// its own end.

#include "interface/path.h"
#include "ops/sort/digits.glsl"
#include "quirks.glsl"

const uint COUNTED_PASSES = SINGLE_PASS ? PASSES_IN_KEY : 1u;

shared uint bins[COUNTED_PASSES * radix];

#define FOR_EACH_OWN_BIN(bin) \
    for (uint bin = gl_LocalInvocationIndex; bin < COUNTED_PASSES * radix; bin += THREADS)

void count_key(const uvec2 key) {
    [[unroll]] for (uint i = ROLLED_ON_CPU(0u); i < COUNTED_PASSES; ++i) {
        // Passes that will not run have an empty digit. Counting them costs less than a branch.
        Digit digit = digit_of_pass(SINGLE_PASS ? i : constants.pass);
        atomicAdd(bins[i * radix + digit_in(key, digit)], 1u);
    }
}

void count_keys(const Tile tile) {
    uint first = tile.first + gl_LocalInvocationIndex;
    [[dont_unroll]] for (uint left = tile.size; left >= TILE_ITEMS; left -= rolled(TILE_ITEMS)) {
        uvec2 keys[ITEMS_PER_THREAD];
        FOR_EACH_ITEM(item) {
            keys[item] = key_at(first + item * THREADS);
        }
        FOR_EACH_ITEM(item) {
            count_key(keys[item]);
        }
        first += TILE_ITEMS;
    }
    for (; first < tile.first + tile.size; first += THREADS) {
        count_key(key_at(first));
    }
}

void store_counts(const Tile tile) {
    barrier();
    FOR_EACH_OWN_BIN(bin) {
        uint keys = bins[bin];
        if (!SINGLE_PASS) {
            scratch_words[counts_word(tile.number, bin)] = keys;
        } else if (keys != 0u) {
            atomicAdd(scratch_words[histogram_word(tile.line, 0u) + bin], keys);
            bins[bin] = 0u;
        }
    }
    barrier();
}

// No tile looks back at the last one.
void clear_status() {
    uint words = (max(tile_count(constants.tile_length), 1u) - 1u) * radix;
    [[dont_unroll]] for (uint word = gl_GlobalInvocationID.x; word < words;
                         word += gl_NumWorkGroups.x * THREADS) {
        scratch_words[counts_word(0u, word)] = 0u;
    }
}

void main() {
    if (SINGLE_PASS) {
        clear_status();
    }
    FOR_EACH_OWN_BIN(bin) {
        bins[bin] = 0u;
    }
    barrier();
    // Histograms know no tiles, and smaller ones spread a short input over more workgroups.
    uint length = BOTH(SINGLE_PASS, LINES != Lines_segments) ? TILE_ITEMS : constants.tile_length;
    uint tiles = tile_count(length);
    uint first = gl_WorkGroupID.x * partition_tiles(tiles);
    uint end = min(first + partition_tiles(tiles), tiles);
    [[dont_unroll]] for (uint number = first; number < end; ++number) {
        Tile tile = tile_at(number, length);
        count_keys(tile);
        if (!SINGLE_PASS || number + 1u == end || ends_line(tile)) {
            store_counts(tile);
        }
    }
}
