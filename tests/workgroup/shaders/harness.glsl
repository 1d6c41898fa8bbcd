// What the test shaders share. Their first lines define WIDTH, HEIGHT and DEPTH.

layout(local_size_x = WIDTH, local_size_y = HEIGHT, local_size_z = DEPTH) in;
#define UPSWEEP_THREADS (WIDTH * HEIGHT * DEPTH)
const uint threads = uint(UPSWEEP_THREADS);

layout(std430, binding = 0) readonly buffer Inputs {
    uint rounds;
    // For emulated subgroups.
    uint emulated_lanes;
    uint emulated_stride;
    uint unused;
    uvec4 scope_fields;
    uvec2 inputs[];
};
layout(std430, binding = 1) writeonly buffer Results {
    uvec2 results[];
};

#ifdef EMULATED
#include "emulated_subgroups.glsl"
#endif

// The order that the manual promises.
uint thread_index() {
#ifdef UPSWEEP_SUBGROUPS
    return gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
#else
    return gl_LocalInvocationIndex;
#endif
}

// x -> scale * x + offset. Composing these does not commute.
struct Affine {
    uint scale;
    uint offset;
};

Affine compose(Affine first, Affine second) {
    return Affine(first.scale * second.scale, first.offset * second.scale + second.offset);
}

Affine affine_of(uvec2 words) {
    return Affine(words.x, words.y);
}

#define UPSWEEP_VALUE Affine
#define UPSWEEP_IDENTITY Affine(1u, 0u)
#define UPSWEEP_COMBINE(a, b) compose(a, b)
#define UPSWEEP_SHUFFLE(value, lane) \
    affine_of(subgroupShuffle(uvec2(value.scale, value.offset), lane))

uint taken = 0u;
uint emitted = 0u;

// Every call has inputs of its own, and all workgroups have the same.
Affine take() {
    return affine_of(inputs[taken++ * threads + thread_index()]);
}

void emit(uint first, uint second) {
    results[(emitted++ * gl_NumWorkGroups.x + gl_WorkGroupID.x) * threads + thread_index()] =
        uvec2(first, second);
}

void emit(Affine value) {
    emit(value.scale, value.offset);
}
