// The partials in the scratch's cells. A tensor has a carry for each line, and then each chunk's.
// Segments have a partial for each chunk, with the number of the segment that starts with it.
// A kernel that gathers has the layout of prefix/gathering.glsl instead.
#ifndef UPSWEEP_OPS_REDUCE_LINES_STORED_PARTIALS_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_STORED_PARTIALS_GLSL

#include "io/scratch.glsl"
#include "ops/reduce_lines/part.glsl"
#include "ops/reduce_lines/partial.glsl"

uint cell_word(const uint cell, const uint word) {
    return offset_of(scratch_binding) + scratch_header + cell * PARTIAL_WORDS + word;
}

// Where the number of the segment lies that starts with the chunk.
uint started_segment_word(const uint chunk) {
    return cell_word(chunk, PARTIAL_WORDS - 1u);
}

uint cell_of_chunk(const uint line, const uint chunk) {
    return BY_SEGMENTS ? chunk : (chunk + 1u) * result_lines() + line;
}

Partial load_partial(const uint cell) {
    uint words[WORDS];
    FOR_EACH_WORD(words[i] = scratch_words[cell_word(cell, i)])
    return Partial(unpack(words), GIVES_INDICES ? scratch_words[cell_word(cell, WORDS)] : NO_INDEX);
}

void store_partial(const uint cell, Partial partial) {
    uint words[WORDS];
    pack(partial.value, words);
    FOR_EACH_WORD(scratch_words[cell_word(cell, i)] = words[i])
    if (GIVES_INDICES) {
        scratch_words[cell_word(cell, WORDS)] = partial.index;
    }
}

#endif
