// Loads from the input.
#ifndef UPSWEEP_IO_INPUT_GLSL
#define UPSWEEP_IO_INPUT_GLSL

#include "interface/buffers.h"
#include "io/format.glsl"
#include "io/sequence.glsl"

WORD_VIEW(readonly, input);
QUAD_VIEW(readonly, input);

const uint INPUT_RUN_BITS = RUN_LENGTH * INPUT_ITEMS * INPUT_ITEM_BITS;
const bool INPUT_FILLS_QUADS = fills_quads(INPUT_RUN_BITS);
const bool INPUT_FILLS_BLOCKS = fills_blocks(INPUT_RUN_BITS, INPUT_ITEM_BITS);
const uint INPUT_BLOCK_SHIFT = block_shift(INPUT_RUN_BITS, INPUT_ITEM_BITS);

#define has_input_blocks(source) lies_in_blocks(source, INPUT_ITEMS, INPUT_BLOCK_SHIFT)

Value load_element(const Sequence source, const uint index) {
    uint item = item_at(source, index, 0u);
#ifdef HAS_FORMATS
    if (CONVERTS_INPUT) {
        uint word = widen(load_item_unmasked(input_words, item, INPUT_BITS));
        return from_word(word);
    }
#endif
    uint words[INPUT_WORDS];
    FOR_EACH_INPUT_WORD(words[i] = input_words[item + i])
    return decode(words);
}

// The whole run that starts `further` past `first`, from a source that has blocks.
InputRun load_blocks(const Sequence source, const uint first, const uint further) {
    InputRun run;
    uint start = first_block(source, first, further, INPUT_BLOCK_SHIFT);
#ifdef HAS_FORMATS
    if (!INPUT_FILLS_QUADS) {
        [[unroll]] for (uint i = 0u; i < INPUT_RUN_BITS / 32u; ++i) {
            run.words[i] = input_words[start + i];
        }
        return run;
    }
#endif
#if LONGEST_RUN * INPUT_WORDS >= 4
    [[unroll]] for (uint q = 0u; q < INPUT_RUN_BITS / 128u; ++q) {
        uvec4 quad = input_quads[start + q];
        run.words[4u * q] = quad.x;
        run.words[4u * q + 1u] = quad.y;
        run.words[4u * q + 2u] = quad.z;
        run.words[4u * q + 3u] = quad.w;
    }
#endif
    return run;
}

#ifdef HAS_FORMATS
// Narrow items that lie side by side, from anywhere in a word.
InputRun load_shifted_words(const uint item) {
    InputRun run;
    uint start = word_of_item(item, INPUT_BITS);
    uint shift = shift_of_item(item, INPUT_BITS);
    uint low = input_words[start];
    [[unroll]] for (uint i = 0u; i < INPUT_RUN_BITS / 32u; ++i) {
        // A run that starts with its word has none beyond its last.
        uint high =
            input_words[start + i + (32u * (i + 1u) < INPUT_RUN_BITS ? 1u : min(shift, 1u))];
        run.words[i] = low >> shift | high << (31u - shift) << 1u;
        low = high;
    }
    return run;
}

InputRun gather_items(const Sequence source, const uint first, const uint further) {
    InputRun run;
    [[unroll]] for (uint place = 0u; place < RUN_LENGTH; ++place) {
        uint item = item_at(source, first, further + place_in_run(place));
        uint word = word_of_item(place, INPUT_BITS);
        uint shift = shift_of_item(place, INPUT_BITS);
        run.words[word] = (shift == 0u ? 0u : run.words[word]) |
                          load_item(input_words, item, INPUT_BITS) << shift;
    }
    return run;
}
#endif

// The same from any source.
InputRun load_items(const Sequence source, const uint first, const uint further) {
#ifdef HAS_FORMATS
    if (both(both(NARROW_INPUT, INPUT_FILLS_BLOCKS), !STRIDED)) {
        return load_shifted_words(lowest_item(source, first) + further * source.step);
    }
    if (CONVERTS_INPUT) {
        return gather_items(source, first, further);
    }
#endif
    InputRun run;
    uint start = item_at(source, first, further);
    [[unroll]] for (uint place = 0u; place < RUN_LENGTH; ++place) {
        uint item = start + place_in_run(place) * source.step;
        FOR_EACH_INPUT_WORD(run.words[place * INPUT_WORDS + i] = input_words[item + i])
    }
    return run;
}

InputRun load_run(const Sequence source, const uint first, const uint further) {
    if (INPUT_FILLS_BLOCKS) {
        if (has_input_blocks(source)) {
            return load_blocks(source, first, further);
        }
    }
    return load_items(source, first, further);
}

#endif
