#version 450
#extension GL_GOOGLE_include_directive : require

// Adds the counts of all earlier partitions to those of each partition's last tile. A power of two
// of workgroups share the digits, and each digit has a column of threads.

#include "collective/threads.glsl"
#include "ops/sort/digits.glsl"

#define UPSWEEP_VALUE uint
#define UPSWEEP_IDENTITY 0u
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#include "include/upsweep/workgroup.glsl"

void main() {
    uint tiles = tile_count(constants.tile_length);
    uint step = partition_tiles(tiles);
    uint column_bits = digit_bits - uint(findMSB(gl_NumWorkGroups.x));
    uint digit = gl_WorkGroupID.x << column_bits | (thread_index() & ((1u << column_bits) - 1u));
    uint threads = THREADS >> column_bits;
    uint own_tiles = divide_up(constants.partitions, threads) * step;
    uint first = (thread_index() >> column_bits) * own_tiles;
    uint end = min(first + own_tiles, tiles);
    uint keys = 0u;
    [[dont_unroll]] for (uint tile = first; tile < end; tile += step) {
        keys += scratch_words[counts_word(min(tile + step, end) - 1u, digit)];
    }
    uint total;
    keys = upsweep_exclusive_scan(keys, total, scope_of(column_bits, threads));
    [[dont_unroll]] for (uint tile = first; tile < end; tile += step) {
        uint word = counts_word(min(tile + step, end) - 1u, digit);
        keys += scratch_words[word];
        scratch_words[word] = keys;
    }
}
