#version 450
#extension GL_GOOGLE_include_directive : require

// The pass that a host needs without `keep`. Each thread has several loads in flight.

#include "in_frustum.glsl"

layout(local_size_x = 128) in;

layout(std430, binding = 1) writeonly buffer Flags {
    uint flags[];
};

const uint spheres_per_thread = 4u;

void main() {
    uint workgroup = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint first = workgroup * spheres_per_thread * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    uint last = uint(flags.length()) - 1u;
    uint kept[spheres_per_thread];
    for (uint i = 0u; i < spheres_per_thread; ++i) {
        kept[i] = uint(keep(min(first + i * gl_WorkGroupSize.x, last)));
    }
    for (uint i = 0u; i < spheres_per_thread; ++i) {
        if (first + i * gl_WorkGroupSize.x <= last) {
            flags[first + i * gl_WorkGroupSize.x] = kept[i];
        }
    }
}
