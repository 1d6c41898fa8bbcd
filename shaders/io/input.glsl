// Loads from the input.
#ifndef UPSWEEP_IO_INPUT_GLSL
#define UPSWEEP_IO_INPUT_GLSL

#include "interface/buffers.h"
#include "io/format.glsl"
#include "io/sequence.glsl"

WORD_VIEW(readonly, input);
QUAD_VIEW(readonly, input);

const bool INPUT_FILLS_QUADS = fills_quads(INPUT_WORDS);

Value load_element(Sequence source, uint index) {
    uint words[INPUT_WORDS];
    [[unroll]] for (uint i = 0u; i < INPUT_WORDS; ++i) {
        words[i] = input_words[word_at(source, index) + i];
    }
    return decode(words);
}

// The whole run that starts `further` past `first`. Only for an aligned source that fills quads.
InputRun load_quads(Sequence source, uint first, uint further) {
    InputRun run;
#if LONGEST_RUN * INPUT_WORDS >= 4
    uint start = first_quad(source, first, further);
    [[unroll]] for (uint q = 0u; q < RUN_LENGTH * INPUT_WORDS / 4u; ++q) {
        uvec4 quad = input_quads[start + q];
        run.words[4u * q] = quad.x;
        run.words[4u * q + 1u] = quad.y;
        run.words[4u * q + 2u] = quad.z;
        run.words[4u * q + 3u] = quad.w;
    }
#endif
    return run;
}

// The same from any source.
InputRun load_words(Sequence source, uint first, uint further) {
    InputRun run;
    uint start = word_at(source, first) + further * source.step;
    [[unroll]] for (uint i = 0u; i < RUN_LENGTH * INPUT_WORDS; ++i) {
        run.words[i] =
            input_words[start + place_in_run(i / INPUT_WORDS) * source.step + i % INPUT_WORDS];
    }
    return run;
}

InputRun load_run(Sequence source, uint first, uint further) {
    if (INPUT_FILLS_QUADS) {
        if (is_aligned(source)) {
            return load_quads(source, first, further);
        }
    }
    return load_words(source, first, further);
}

#endif
