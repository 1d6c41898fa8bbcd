#version 450
#extension GL_GOOGLE_include_directive : require

// The histogram. Workgroups take vectors of keys in turn, and count them in shared memory. Each
// then adds its counts to the output.

#include "interface/histogram.h"
#include "io/count.glsl"
#include "io/input.glsl"
#include "ops/histogram/counters.glsl"

// A negative key is a very large bin.
void count_key(const Value key, const uint times) {
#if WORDS == 2
    uint bin = key.y != 0u ? NO_BIN : key.x;
#else
    uint bin = key;
#endif
    if (bin < BINS) {
        count_in(bin, times);
    }
}

// Narrow keys arrive faster than atomics count them, so a flat part of an image takes only one.
void count_vector(InputVector vector) {
    if (BOTH(NARROW_INPUT, INPUT_VECTOR_BITS >= 32u)) {
        uint first = vector.words[0];
        uint differences = (first ^ first << INPUT_UNIT_BITS % 32u) >> INPUT_UNIT_BITS % 32u;
        [[unroll]] for (uint i = 1u; i < INPUT_VECTOR_BITS / 32u; ++i) {
            differences |= first ^ vector.words[i];
        }
        if (differences == 0u) {
            count_key(element_of(vector, 0u), VECTOR_LENGTH);
            return;
        }
    }
    [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
        count_key(element_of(vector, e), 1u);
    }
}

// One for each thread, so `bounds` is shorter than a workgroup.
void count_single_keys(const Sequence keys, const Bounds bounds) {
    uint index = bounds.begin + gl_GlobalInvocationID.x;
    if (index < bounds.end) {
        count_key(load_element(keys, index), 1u);
    }
}

// VECTORS_PER_THREAD loads are in flight. Those past the last vector repeat the first.
void count_full_vectors(const Sequence keys, const Bounds bounds) {
    uint step = gl_NumWorkGroups.x * THREADS * VECTOR_LENGTH;
    [[dont_unroll]] for (uint first = bounds.begin + gl_GlobalInvocationID.x * VECTOR_LENGTH;
                         first < bounds.end; first += rolled(VECTORS_PER_THREAD * step)) {
        InputVector vectors[VECTORS_PER_THREAD];
        [[unroll]] for (uint v = 0u; v < VECTORS_PER_THREAD; ++v) {
            uint further = v * step < bounds.end - first ? v * step : 0u;
            // Only keys of two words can lie so that no misalignment brings them to a quad.
            vectors[v] = BOTH(INPUT_FILLS_BLOCKS, WORDS == 1) ? load_blocks(keys, first, further)
                                                              : load_vector(keys, first, further);
        }
        vectors[0].words[0] =
            waiting_for(vectors[VECTORS_PER_THREAD - 1u].words[0], vectors[0].words[0]);
        [[unroll]] for (uint v = 0u; v < VECTORS_PER_THREAD; ++v) {
            if (v * step < bounds.end - first) {
                count_vector(vectors[v]);
            }
        }
    }
}

void clear_output() {
    [[dont_unroll]] for (uint bin = gl_GlobalInvocationID.x; bin < BINS;
                         bin += gl_NumWorkGroups.x * THREADS) {
        output_words[offset_of(output_binding) + bin] = 0u;
    }
    groupMemoryBarrier();
}

void main() {
    if (constants.clears != 0u) {
        clear_output();
    }
    if (constants.count == 0u) {
        return;
    }
    clear_counters();
    barrier();

    uint begin = constants.misalignment;
    uint end = begin + live_count(constants.counted_before, constants.count);
    Sequence keys = input_from(constants.counted_before, Bounds(begin, end));
    uint full_begin = min(divide_up(begin, VECTOR_LENGTH) * VECTOR_LENGTH, end);
    uint full_end = max(end / VECTOR_LENGTH * VECTOR_LENGTH, full_begin);
    count_full_vectors(keys, Bounds(full_begin, full_end));
    if (VECTOR_LENGTH > 1u) {
        count_single_keys(keys, Bounds(begin, full_begin));
        count_single_keys(keys, Bounds(full_end, end));
    }

    barrier();
    add_counters_to_output();
}
