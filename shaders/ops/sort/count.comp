#version 450
#extension GL_GOOGLE_include_directive : require

// Counts digits: for a single pass, those of all passes over the whole input; otherwise those of
// one pass, for each partition.

#include "ops/sort/keys.glsl"
#include "quirks.glsl"

const uint COUNTED_PASSES = LOOKS_BACK ? passes_in_word * KEY_WORDS : 1u;

shared uint bins[COUNTED_PASSES * radix];

void count_key(uvec2 key) {
    [[unroll]] for (uint i = unrolled_from(0u); i < COUNTED_PASSES; ++i) {
        // Passes that will not run have an empty digit. Counting them costs less than a branch.
        Digit digit = digit_of_pass(LOOKS_BACK ? i : constants.pass);
        atomicAdd(bins[i * radix + digit_in(digit.word == 0u ? key.x : key.y, digit)], 1u);
    }
}

uvec2 load_key(uint index) {
    return uvec2(load_key_word(index, 0u), KEY_WORDS == 2u ? load_key_word(index, 1u) : 0u);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    for (uint bin = thread; bin < COUNTED_PASSES * radix; bin += THREADS) {
        bins[bin] = 0u;
    }
    barrier();

    uint count = key_count();
    uint tiles = divide_up(count, constants.tile_length);
    uint share = divide_up(tiles, gl_NumWorkGroups.x) * constants.tile_length;
    uint first = gl_WorkGroupID.x * share;
    uint end = min(first + share, count);
    for (; first + TILE <= end; first += TILE) {
        uvec2 keys[RUNS];
        FOR_EACH_RUN(run) {
            keys[run] = load_key(first + run * THREADS + thread);
        }
        FOR_EACH_RUN(run) {
            count_key(keys[run]);
        }
    }
    for (uint index = first + thread; index < end; index += THREADS) {
        count_key(load_key(index));
    }
    barrier();

    for (uint bin = thread; bin < COUNTED_PASSES * radix; bin += THREADS) {
        uint keys = bins[bin];
        if (!LOOKS_BACK) {
            scratch_words[entry_word(gl_WorkGroupID.x, bin)] = keys;
        } else if (keys != 0u) {
            atomicAdd(scratch_words[histogram_word(0u, bin)], keys);
        }
    }
}
