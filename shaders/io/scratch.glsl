// The scratch, through which workgroups and dispatches talk to each other.
#ifndef UPSWEEP_IO_SCRATCH_GLSL
#define UPSWEEP_IO_SCRATCH_GLSL

#include "interface/bindings.h"
#include "interface/workgroup.h"

WORD_VIEW(coherent, scratch);
QUAD_VIEW(coherent, scratch);

// `word` is a multiple of 4.
uvec4 load_scratch_quad(const uint word) {
    if (QUADS) {
        return scratch_quads[word / 4u];
    }
    return uvec4(scratch_words[word], scratch_words[word + 1u], scratch_words[word + 2u],
                 scratch_words[word + 3u]);
}

// Through the view that loads use: a compiler may reorder accesses through different ones.
void clear_scratch_quad(const uint word) {
    if (QUADS) {
        scratch_quads[word / 4u] = uvec4(0u);
    } else {
        [[unroll]] for (uint i = 0u; i < 4u; ++i) {
            scratch_words[word + i] = 0u;
        }
    }
}

#endif
