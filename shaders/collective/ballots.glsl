// Counts and finds voters in a subgroup's ballot.
#ifndef UPSWEEP_COLLECTIVE_BALLOTS_GLSL
#define UPSWEEP_COLLECTIVE_BALLOTS_GLSL

#include "collective/threads.glsl"

#if SUBGROUPS
const uint NO_VOTER = 0xFFFFFFFFu;

// `lane` may be the subgroup's size.
uint voters_below(const uvec4 votes, const uint lane) {
    return upsweep_detail_count_votes(votes, lane);
}

// Bits past the last lane do not count.
uint highest_voter(const uvec4 votes) {
    if (LANES > 64u && (votes.z | votes.w) != 0u) {
        return uint(votes.w != 0u ? findMSB(votes.w) + 96 : findMSB(votes.z) + 64);
    }
    if (LANES > 32u && votes.y != 0u) {
        return uint(findMSB(votes.y) + 32);
    }
    return uint(findMSB(votes.x & (LANES < 32u ? (1u << (LANES % 32u)) - 1u : ~0u)));
}

uint highest_voter_below(const uvec4 votes, const uint lane) {
    return highest_voter(uvec4(upsweep_detail_votes_below(votes.x, 0u, lane),
                               upsweep_detail_votes_below(votes.y, 1u, lane),
                               upsweep_detail_votes_below(votes.z, 2u, lane),
                               upsweep_detail_votes_below(votes.w, 3u, lane)));
}

uint lowest_voter(const uvec4 votes) {
    // `findLSB` gives all ones for 0.
    uint lowest = uint(findLSB(votes.x));
    if (LANES > 32u) {
        lowest = min(lowest, uint(findLSB(votes.y)) | 32u);
    }
    if (LANES > 64u) {
        lowest = min(lowest, min(uint(findLSB(votes.z)) | 64u, uint(findLSB(votes.w)) | 96u));
    }
    return lowest;
}
#endif

#endif
