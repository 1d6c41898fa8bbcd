#version 450
#extension GL_GOOGLE_include_directive : require

// Readies the scratch: clears what tiles will publish to, and copies in a GPU initial value and a
// GPU count. Later kernels then need no bindings for those, and may overwrite the originals.

#include "interface/prepare.h"
#include "interface/workgroup.h"
#include "io/count.glsl"

WORD_VIEW(readonly, initial);
QUAD_VIEW(writeonly, scratch);

uint initial_word(const uint index) {
    return initial_words[offset_of(initial_binding) + min(index, constants.initial_words - 1u)];
}

void main() {
    uint count = live_count(0u, constants.count);
    // This kernel's scratch starts with the staging area.
    uint staging = offset_of(scratch_binding) / 4u;
    uint scratch = staging + staging_words / 4u;
    uint thread = gl_GlobalInvocationID.x;
    if (thread == 0u) {
        scratch_quads[staging + staged_count / 4u] = uvec4(count);
        scratch_quads[scratch + scratch_ticket / 4u] = uvec4(0u);
    }
    if (4u * thread < constants.initial_words) {
        scratch_quads[staging + staged_even_carry / 4u + thread] =
            uvec4(initial_word(4u * thread), initial_word(4u * thread + 1u),
                  initial_word(4u * thread + 2u), initial_word(4u * thread + 3u));
    }
    uint watched_tiles = (max(constants.misalignment + count, 1u) - 1u) / constants.tile_length;
    uint quads = constants.fixed_quads + watched_tiles * constants.quads_per_tile;
    [[dont_unroll]] for (uint quad = thread; quad < quads; quad += gl_NumWorkGroups.x * THREADS) {
        scratch_quads[scratch + scratch_header / 4u + quad] = uvec4(0u);
    }
}
