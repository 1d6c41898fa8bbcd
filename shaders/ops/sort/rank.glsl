// Stable ranks of digits within a subgroup.
#ifndef UPSWEEP_OPS_SORT_RANK_GLSL
#define UPSWEEP_OPS_SORT_RANK_GLSL

#include "collective/ballots.glsl"
#include "ops/sort/counters.glsl"

#if SUBGROUPS
void start_ranking() {}

uvec4 peers_sharing_bit(uvec4 peers, const uint digit, const uint bit) {
    bool set = (digit & bit) != 0u;
    uvec4 votes = subgroupBallot(set);
    uint flip = set ? 0u : ~0u;
    return uvec4(peers.x & (votes.x ^ flip), peers.y & (votes.y ^ flip), peers.z & (votes.z ^ flip),
                 peers.w & (votes.w ^ flip));
}

uvec4 peers_sharing_two_bits(const uvec4 peers, const uint digit, const uint bit) {
    return peers_sharing_bit(peers_sharing_bit(peers, digit, bit), digit, 2u * bit);
}

// Gives the digit's counter plus the lower lanes with that digit, and advances the counter.
uint rank_digit(const uint digit) {
    uvec4 peers = peers_sharing_two_bits(uvec4(~0u), digit, 1u);
    peers = peers_sharing_two_bits(peers, digit, 4u);
    peers = peers_sharing_two_bits(peers, digit, 16u);
    peers = peers_sharing_two_bits(peers, digit, 64u);
    uint lower = voters_below(peers, lane_index());
    uint leader = highest_voter(peers);
    // Every lane waits for this result, so the next item's additions come after it.
    uint start = 0u;
    if (lane_index() == leader) {
        start = atomicAdd(COUNTER(counter_of(digit)), lower + 1u);
    }
    return subgroupShuffle(start, leader) + lower;
}
#else
// Each mask has a bit for each thread that has the counter's digit.
void start_ranking() {
    for (uint i = thread_index(); i < MASKS; i += THREADS) {
        MASK_OF(i) = 0u;
    }
    barrier();
}

// Masks are set and cleared by XOR, so one item's clearing may overlap the next item's setting.
uint rank_digit(const uint digit) {
    uint own = 1u << (thread_index() % RANKING_LANES);
    uint counter = counter_of(digit);
    atomicXor(MASK_OF(counter), own);
    barrier();
    uint peers = MASK_OF(counter);
    uint rank = COUNTER(counter) + uint(bitCount(peers & (own - 1u)));
    barrier();
    if (peers >> (thread_index() % RANKING_LANES) == 1u) {
        atomicXor(MASK_OF(counter), peers);
        COUNTER(counter) = rank + 1u;
    }
    return rank;
}
#endif

#endif
