// Stores to the output.
#ifndef UPSWEEP_IO_OUTPUT_GLSL
#define UPSWEEP_IO_OUTPUT_GLSL

#include "interface/buffers.h"
#include "io/format.glsl"
#include "io/sequence.glsl"

WORD_VIEW(writeonly, output);
QUAD_VIEW(writeonly, output);

const bool OUTPUT_FILLS_QUADS = fills_quads(OUTPUT_WORDS);

void store_element(Sequence target, uint index, Value value) {
    uint words[OUTPUT_WORDS];
    encode(value, words);
    [[unroll]] for (uint i = 0u; i < OUTPUT_WORDS; ++i) {
        output_words[word_at(target, index) + i] = words[i];
    }
}

// The whole run that starts `further` past `first`.
void store_run(Sequence target, uint first, uint further, OutputRun run) {
    if (OUTPUT_FILLS_QUADS) {
        if (is_aligned(target)) {
            uint start = first_quad(target, first, further);
            [[unroll]] for (uint q = 0u; q < RUN_LENGTH * OUTPUT_WORDS / 4u; ++q) {
                output_quads[start + q] = uvec4(run.words[4u * q], run.words[4u * q + 1u],
                                                run.words[4u * q + 2u], run.words[4u * q + 3u]);
            }
            return;
        }
    }
    uint start = word_at(target, first) + further * target.step;
    [[unroll]] for (uint i = 0u; i < RUN_LENGTH * OUTPUT_WORDS; ++i) {
        output_words[start + place_in_run(i / OUTPUT_WORDS) * target.step + i % OUTPUT_WORDS] =
            run.words[i];
    }
}

#endif
