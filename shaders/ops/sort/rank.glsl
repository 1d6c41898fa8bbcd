// Stable ranks of digits within a squad: a subgroup, or else 32 threads. A squad holds consecutive
// keys, run after run, and has its own counter for each digit.
#ifndef UPSWEEP_OPS_SORT_RANK_GLSL
#define UPSWEEP_OPS_SORT_RANK_GLSL

#include "collective/ballots.glsl"
#include "collective/team.glsl"
#include "faults.glsl"
#include "interface/sort.h"

#if SUBGROUPS
const uint SQUAD = LANES;
const uint MASKS = 0u;
#else
const uint SQUAD = threads_in_squad;
const uint MASKS = THREADS / SQUAD * radix;
#endif
const uint SQUADS = THREADS / SQUAD;
const uint COUNTERS = SQUADS * radix;

// The tile in sorted order. Before that it holds the counters, and without subgroups their masks.
shared uint staged[TILE > COUNTERS + MASKS ? TILE : COUNTERS + MASKS];

#define squad_counter(counter) staged[counter]
#define mask_of(counter) staged[COUNTERS + (counter)]
#define counter_of(digit) (thread_index() / SQUAD * radix + (digit))
#define index_in_tile(run) \
    (thread_index() / SQUAD * (SQUAD * RUNS) + (run)*SQUAD + thread_index() % SQUAD)

#if SUBGROUPS
void start_ranking() {}

uvec4 peers_sharing_bit(uvec4 peers, const uint digit, const uint bit) {
    bool set = (digit & bit) != 0u;
    uvec4 votes = ballot(set);
    uint flip = set ? 0u : ~0u;
    return uvec4(peers.x & (votes.x ^ flip), peers.y & (votes.y ^ flip), peers.z & (votes.z ^ flip),
                 peers.w & (votes.w ^ flip));
}

#define peers_sharing_two_bits(peers, digit, bit) \
    peers_sharing_bit(peers_sharing_bit(peers, digit, bit), digit, 2u * (bit))

// Gives the digit's counter plus the lower lanes with that digit, and advances the counter.
uint rank_digit(const uint digit) {
    uvec4 peers = peers_sharing_two_bits(uvec4(~0u), digit, 1u);
    peers = peers_sharing_two_bits(peers, digit, 4u);
    peers = peers_sharing_two_bits(peers, digit, 16u);
    peers = peers_sharing_two_bits(peers, digit, 64u);
    uint lower = votes_below(peers, lane_index());
    uint leader = highest_voter(peers);
    // Every lane waits for this result, so the next run's additions come after it.
    uint start = 0u;
    if (lane_index() == leader) {
        start = atomicAdd(squad_counter(counter_of(digit)), lower + 1u);
    }
    return shuffle(start, leader) + lower;
}
#else
// Each mask has a bit for each thread that has the counter's digit.
void start_ranking() {
    for (uint i = thread_index(); i < MASKS; i += THREADS) {
        mask_of(i) = 0u;
    }
    barrier();
}

// Masks are set and cleared by XOR, so one run's clearing may overlap the next run's setting.
uint rank_digit(const uint digit) {
    uint own = 1u << (thread_index() % SQUAD);
    uint counter = counter_of(digit);
    atomicXor(mask_of(counter), own);
    barrier();
    uint peers = mask_of(counter);
    uint rank = squad_counter(counter) + uint(bitCount(peers & (own - 1u)));
    barrier();
    if (peers >> (thread_index() % SQUAD) == 1u) {
        atomicXor(mask_of(counter), peers);
        squad_counter(counter) = rank + 1u;
    }
    return rank;
}
#endif

#endif
