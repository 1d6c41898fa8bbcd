// A thread's place in its workgroup, and the subgroup operations. The whole workgroup calls each of
// them together, which lets tests emulate subgroups through shared memory.

#if SUBGROUPS && FAULTS
shared uint emulated_lanes[THREADS];

uint thread_index() {
    return EMULATED_LANE_STRIDE != 0u ? gl_LocalInvocationIndex * EMULATED_LANE_STRIDE % THREADS
                                      : gl_SubgroupID * LANES + gl_SubgroupInvocationID;
}

uint publish_to_lanes(uint word) {
    barrier();
    emulated_lanes[thread_index()] = word;
    barrier();
    return thread_index() / LANES * LANES;
}

uint shuffle(uint word, uint lane) {
    if (EMULATED_LANE_STRIDE == 0u) {
        return subgroupShuffle(word, lane);
    }
    uint first = publish_to_lanes(word);
    return lane < LANES ? emulated_lanes[first + lane] : 0xBADBAD00u;
}

uint shuffle_up(uint word, uint delta) {
    return EMULATED_LANE_STRIDE == 0u ? subgroupShuffleUp(word, delta)
                                      : shuffle(word, thread_index() % LANES - delta);
}

uvec4 ballot(bool vote) {
    if (EMULATED_LANE_STRIDE == 0u) {
        return subgroupBallot(vote);
    }
    uint first = publish_to_lanes(uint(vote));
    uvec4 votes = uvec4(0u);
    [[dont_unroll]] for (uint lane = 0u; lane < LANES; ++lane) {
        votes[lane / 32u] |= emulated_lanes[first + lane] << (lane % 32u);
    }
    return votes;
}
#elif SUBGROUPS
// Lanes need not follow the local index, so the subgroups define the order of threads.
uint thread_index() {
    return gl_SubgroupID * LANES + gl_SubgroupInvocationID;
}

#define shuffle subgroupShuffle
#define shuffle_up subgroupShuffleUp
#define ballot subgroupBallot
#else
uint thread_index() {
    return gl_LocalInvocationIndex;
}
#endif
