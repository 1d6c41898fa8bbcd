// Subgroups of any size, whose lanes are scattered over the workgroup. The test puts these names in
// place of the built-in ones, which NVIDIA's compiler does not let a macro replace.
//
// One subgroup may shuffle while the others do not, so this can have no barrier. Instead the test
// repeats the dispatch, and each exchange reads what the same exchange wrote in the dispatch
// before. After n dispatches, all that depends on fewer than n exchanges in a row is right.

layout(std430, binding = 2) readonly buffer Earlier {
    uvec2 earlier_offers[];
};
layout(std430, binding = 3) writeonly buffer Later {
    uvec2 offers[];
};

#define EMULATED_THREAD (gl_LocalInvocationIndex * emulated_stride % threads)
#define emulated_SubgroupSize emulated_lanes
#define emulated_SubgroupID (EMULATED_THREAD / emulated_lanes)
#define emulated_SubgroupInvocationID (EMULATED_THREAD % emulated_lanes)

uint exchanges = 0u;

// Gives the place of the subgroup's first offer.
uint offer(uvec2 words) {
    uint first = exchanges++ * threads + emulated_SubgroupID * emulated_lanes;
    offers[first + emulated_SubgroupInvocationID] = words;
    return first;
}

uvec2 emulated_subgroupShuffle(uvec2 words, uint lane) {
    uint first = offer(words);
    return lane < emulated_lanes ? earlier_offers[first + lane] : uvec2(0xBADBAD00u);
}

uvec4 emulated_subgroupBallot(bool vote) {
    uint first = offer(uvec2(uint(vote)));
    uvec4 votes = uvec4(0u);
    for (uint lane = 0u; lane < emulated_lanes; ++lane) {
        votes[lane / 32u] |= earlier_offers[first + lane].x << (lane % 32u);
    }
    return votes;
}
