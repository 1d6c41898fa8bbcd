// What a compaction moves. A kept element's rank is its place in the output.
#ifndef UPSWEEP_OPS_COMPACT_KEPT_GLSL
#define UPSWEEP_OPS_COMPACT_KEPT_GLSL

#include "interface/compact.h"
#include "operators/element.glsl"

WORD_VIEW(readonly, elements);
WORD_VIEW(READWRITE, output);
WORD_VIEW(writeonly, kept_indices);

uint element_word(const uint index, const uint word) {
    return elements_words[offset_of(elements_binding) + index * ELEMENT_WORDS + word];
}

void store_index(const bool is_kept, const uint rank, const uint index) {
    if (GIVES_INDICES) {
        if (is_kept && rank < constants.index_room) {
#ifdef CUSTOM_STORE
            custom_store(index, rank);
#else
            kept_indices_words[offset_of(kept_indices_binding) + rank] = index;
#endif
        }
    }
}

// A thread's part in compacting a tile.
struct Kept {
    // A bit for each of its elements.
    uint mask;
    // The whole tile's.
    uint count;
    // Those of earlier subgroups, or else of earlier threads.
    uint earlier;
};

#endif
