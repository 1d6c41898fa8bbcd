#version 450
#extension GL_GOOGLE_include_directive : require

// Counts digits: for a single pass, those of all passes over the whole input; otherwise those of
// one pass, for each partition.

#include "interface/path.h"
#include "ops/sort/digits.glsl"
#include "ops/sort/lines.glsl"
#include "quirks.glsl"

const uint COUNTED_PASSES = SINGLE_PASS ? passes_in_word * KEY_WORDS : 1u;

shared uint bins[COUNTED_PASSES * radix];

void count_key(const uvec2 key) {
    [[unroll]] for (uint i = ROLLED_ON_CPU(0u); i < COUNTED_PASSES; ++i) {
        // Passes that will not run have an empty digit. Counting them costs less than a branch.
        Digit digit = digit_of_pass(SINGLE_PASS ? i : constants.pass);
        atomicAdd(bins[i * radix + digit_in(key, digit)], 1u);
    }
}

void count_keys(uint first, const uint end) {
    uint thread = gl_LocalInvocationIndex;
    for (; first + TILE_ITEMS <= end; first += rolled(TILE_ITEMS)) {
        uvec2 keys[ITEMS_PER_THREAD];
        FOR_EACH_ITEM(item) {
            keys[item] = key_at(first + item * THREADS + thread);
        }
        FOR_EACH_ITEM(item) {
            count_key(keys[item]);
        }
    }
    for (uint index = first + thread; index < end; index += THREADS) {
        count_key(key_at(index));
    }
}

void main() {
    FOR_EACH_OWN_PARTITION(part) {
        for (uint bin = gl_LocalInvocationIndex; bin < COUNTED_PASSES * radix; bin += THREADS) {
            bins[bin] = 0u;
        }
        barrier();
        Line line = line_of(part);
        uvec2 bounds = line.begin + bounds_in_line(line, part);
        count_keys(bounds.x, bounds.y);
        barrier();
        for (uint bin = gl_LocalInvocationIndex; bin < COUNTED_PASSES * radix; bin += THREADS) {
            uint keys = bins[bin];
            if (!SINGLE_PASS) {
                scratch_words[counts_word(part, bin)] = keys;
            } else if (keys != 0u) {
                atomicAdd(scratch_words[histogram_word(0u, bin)], keys);
            }
        }
    }
}
