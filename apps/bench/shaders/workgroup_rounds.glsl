// Repeats a scan of the workgroup, each result feeding the next, so that memory does not hide it.
// The file that includes this defines `scan`. A float travels as its bits.

#include "data.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint threads = 256u;
layout(constant_id = 2) const uint floats = 0u;
layout(constant_id = 3) const uint inclusive = 0u;
layout(constant_id = 4) const uint lanes = 32u;

layout(push_constant) uniform Constants {
    uint rounds;
};
layout(std430, binding = 0) writeonly buffer Results {
    uint results[];
};

uint add(const uint a, const uint b) {
    return floats != 0u ? floatBitsToUint(uintBitsToFloat(a) + uintBitsToFloat(b)) : a + b;
}

// Only the exclusive scan gives a total.
uint scan(uint own, out uint total);

// Floats stay multiples of 1/256 below 1, so that no sum rounds.
void repeat_scan(const uint thread) {
    uint seed = scramble(thread);
    if (floats != 0u) {
        seed = floatBitsToUint(float(seed & 255u) / 256.0);
    }
    uint own = seed;
    for (uint done = 0u; done < rounds; ++done) {
        uint total;
        own = scan(own, total);
        if (inclusive == 0u) {
            own = floats != 0u ? add(own, total) : own ^ total;
        }
        own = add(own, seed);
        if (floats != 0u) {
            own = floatBitsToUint(fract(uintBitsToFloat(own)));
        }
    }
    results[gl_WorkGroupID.x * threads + thread] =
        floats != 0u ? uint(uintBitsToFloat(own) * 256.0) : own;
}
