#version 450
// The textbook scan, in its faster form: two buffers, and so one barrier for each step.

#include "workgroup_rounds.glsl"

shared uint sums[2u * threads];

uint scan(uint own, out uint total) {
    uint thread = gl_LocalInvocationIndex;
    uint side = 0u;
    barrier();
    sums[thread] = own;
    barrier();
    for (uint distance = 1u; distance < threads; distance *= 2u) {
        if (thread >= distance) {
            own = add(sums[side + thread - distance], own);
        }
        side = threads - side;
        sums[side + thread] = own;
        barrier();
    }
    total = sums[side + threads - 1u];
    if (inclusive != 0u) {
        return own;
    }
    return thread == 0u ? 0u : sums[side + thread - 1u];
}

void main() {
    repeat_scan(gl_LocalInvocationIndex);
}
