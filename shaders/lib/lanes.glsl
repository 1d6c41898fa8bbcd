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
#elif FAULTS
uint thread_index() {
    return gl_LocalInvocationIndex * max(EMULATED_LANE_STRIDE, 1u) % THREADS;
}
#else
uint thread_index() {
    return gl_LocalInvocationIndex;
}
#endif

#if SUBGROUPS
uint votes_in_word_below(uint votes, uint word, uint lane) {
    uint below = lane / 32u == word ? (1u << (lane % 32u)) - 1u : lane / 32u > word ? ~0u : 0u;
    return 32u * word < LANES ? uint(bitCount(votes & below)) : 0u;
}

// How many of the lanes below `lane` voted. `lane` may be LANES.
uint votes_below(uvec4 votes, uint lane) {
    return votes_in_word_below(votes.x, 0u, lane) + votes_in_word_below(votes.y, 1u, lane) +
           votes_in_word_below(votes.z, 2u, lane) + votes_in_word_below(votes.w, 3u, lane);
}

uint highest_voter(uvec4 votes) {
    ivec4 highest = findMSB(votes) + ivec4(0, 32, 64, 96);
    if (LANES > 64u && (votes.z | votes.w) != 0u) {
        return uint(votes.w != 0u ? highest.w : highest.z);
    }
    return uint(LANES > 32u && votes.y != 0u ? highest.y : highest.x);
}
#endif
