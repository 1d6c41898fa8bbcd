#version 450
#extension GL_GOOGLE_include_directive : require

// Readies the scratch: clears what tiles will post to, and copies in a GPU carry and a GPU count.
// Later kernels then need no binding for those, and may overwrite the originals.

#include "lib/config.glsl"

// As `PrepareConstants` in core/src/kernel_interface.hpp.
layout(push_constant, std430) uniform Constants {
    uint count;
    uint count_on_gpu;
    uint count_offset;
    uint carry_words;
    uint carry_offset;
    uint state_offset;
    uint fixed_quads;
    uint quads_per_tile;
    uint tile_length;
}
constants;

layout(std430, binding = 0) readonly buffer Carry {
    uint carry_words[];
};
layout(std430, binding = 1) readonly buffer Count {
    uint count_words[];
};
layout(std430, binding = 2) writeonly buffer State {
    uvec4 state_quads[];
};

uint carry_word(uint index) {
    return carry_words[constants.carry_offset + min(index, constants.carry_words - 1u)];
}

void main() {
    uint count = constants.count;
    if (constants.count_on_gpu != 0u) {
        count = min(count, count_words[constants.count_offset]);
    }
    uint scratch = constants.state_offset / 4u;
    uint thread = gl_GlobalInvocationID.x;
    if (thread == 0u) {
        uvec4 header = uvec4(0u);
        header[SCRATCH_COUNT] = count;
        state_quads[scratch] = header;
    }
    if (4u * thread < constants.carry_words) {
        state_quads[scratch + SCRATCH_CARRY / 4u + thread] =
            uvec4(carry_word(4u * thread), carry_word(4u * thread + 1u),
                  carry_word(4u * thread + 2u), carry_word(4u * thread + 3u));
    }
    // No tile looks at the last one.
    uint watched_tiles = (max(count, 1u) - 1u) / constants.tile_length;
    uint quads = constants.fixed_quads + watched_tiles * constants.quads_per_tile;
    for (uint quad = thread; quad < quads; quad += gl_NumWorkGroups.x * THREADS) {
        state_quads[scratch + SCRATCH_HEADER / 4u + quad] = uvec4(0u);
    }
}
