// The one seam through which tests make kernels misbehave. Only their modules have FAULTS, and in
// the others these macros leave no code.
#ifndef UPSWEEP_FAULTS_GLSL
#define UPSWEEP_FAULTS_GLSL

#if FAULTS
#include "interface/bindings.h"
#include "interface/faults.h"
#include "interface/path.h"
#include "interface/workgroup.h"

bool is_faulty(const uint tile) {
    return FAULTY_EVERY != 0u && (tile + 1u) % max(FAULTY_EVERY, 1u) == 0u;
}

// In place, a tile can be late but never silent: it is about to destroy its input.
#define FAULT_PUBLISHES_LATE(tile) (IN_PLACE && is_faulty(tile))
#define FAULT_WITHHOLDS_WORD(writer, tile, word)             \
    (!IN_PLACE && (writer) == BY_OWNER && is_faulty(tile) && \
     (!HALF_WRITTEN || (word) == (tile) % PUBLISHED_WORDS))
// What a sort publishes outlives its pass, so it cannot be withheld.
#define FAULT_HIDDEN_FROM_DIGIT_POLLS(tile) is_faulty(tile)

#define FAULT_COUNT_FALLBACK()                                                        \
    if (gl_LocalInvocationIndex == 0u) {                                              \
        atomicAdd(scratch_words[offset_of(scratch_binding) + scratch_fallbacks], 1u); \
    }

#if SUBGROUPS
// Subgroups of any size, in shared memory. So the whole workgroup makes each subgroup operation.
const bool EMULATES = LANE_STRIDE != 0u;
shared uint emulated_lanes[THREADS];

uint emulated_thread() {
    return EMULATES ? gl_LocalInvocationIndex * LANE_STRIDE % THREADS
                    : gl_SubgroupID * LANES + gl_SubgroupInvocationID;
}

// Gives the subgroup's first thread.
uint show_to_lanes(const uint word) {
    barrier();
    emulated_lanes[emulated_thread()] = word;
    barrier();
    return emulated_thread() / LANES * LANES;
}

uint emulated_shuffle(const uint word, const uint lane) {
    if (!EMULATES) {
        return subgroupShuffle(word, lane);
    }
    uint first = show_to_lanes(word);
    return lane < LANES ? emulated_lanes[first + lane] : 0xBADBAD00u;
}

uint emulated_shuffle_up(const uint word, const uint distance) {
    return EMULATES ? emulated_shuffle(word, emulated_thread() % LANES - distance)
                    : subgroupShuffleUp(word, distance);
}

uvec4 emulated_ballot(const bool vote) {
    if (!EMULATES) {
        return subgroupBallot(vote);
    }
    uint first = show_to_lanes(uint(vote));
    uvec4 votes = uvec4(0u);
    [[dont_unroll]] for (uint lane = 0u; lane < LANES; ++lane) {
        votes[lane / 32u] |= emulated_lanes[first + lane] << (lane % 32u);
    }
    return votes;
}

#define gl_SubgroupID (emulated_thread() / LANES)
#define gl_SubgroupInvocationID (emulated_thread() % LANES)
#define subgroupShuffle emulated_shuffle
#define subgroupShuffleUp emulated_shuffle_up
#define subgroupBallot emulated_ballot
#endif
#else
#define FAULT_PUBLISHES_LATE(tile) false
#define FAULT_WITHHOLDS_WORD(writer, tile, word) false
#define FAULT_HIDDEN_FROM_DIGIT_POLLS(tile) false
#define FAULT_COUNT_FALLBACK()
#endif

#endif
