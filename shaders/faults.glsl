// The one seam through which tests make kernels misbehave. Only their modules have FAULTS.
#ifndef UPSWEEP_FAULTS_GLSL
#define UPSWEEP_FAULTS_GLSL

#include "interface/buffers.h"
#include "interface/parameters.glsl"

#if FAULTS
bool is_faulty(const uint tile) {
    return FAULTY_EVERY != 0u && (tile + 1u) % max(FAULTY_EVERY, 1u) == 0u;
}

// In place, a tile can be late but never silent: it is about to destroy its input.
#define posts_late(tile) (IN_PLACE && is_faulty(tile))

bool withholds_word(const uint tile, const uint word, const uint words) {
    return !IN_PLACE && is_faulty(tile) && (!HALF_WRITTEN || word == tile % words);
}

#define hidden_from_polls(tile) posts_late(tile)
// A sort's posts outlive their pass, so they cannot be withheld.
#define hidden_from_digit_polls(tile) is_faulty(tile)

#define note_fallback(scratch)                                       \
    if (gl_LocalInvocationIndex == 0u) {                             \
        atomicAdd(scratch_words[(scratch) + scratch_fallbacks], 1u); \
    }

const bool EMULATES = LANE_STRIDE != 0u;
#define emulated_thread() (gl_LocalInvocationIndex * LANE_STRIDE % THREADS)
#define thread_or_emulated(thread) (EMULATES ? emulated_thread() : (thread))

#if SUBGROUPS
shared uint emulated_lanes[THREADS];

// Gives the subgroup's first thread.
uint publish_to_lanes(const uint word) {
    barrier();
    emulated_lanes[emulated_thread()] = word;
    barrier();
    return emulated_thread() / LANES * LANES;
}

uint shuffle(const uint word, const uint lane) {
    if (!EMULATES) {
        return subgroupShuffle(word, lane);
    }
    uint first = publish_to_lanes(word);
    return lane < LANES ? emulated_lanes[first + lane] : 0xBADBAD00u;
}

uint shuffle_up(const uint word, const uint distance) {
    return EMULATES ? shuffle(word, emulated_thread() % LANES - distance)
                    : subgroupShuffleUp(word, distance);
}

uvec4 ballot(const bool vote) {
    if (!EMULATES) {
        return subgroupBallot(vote);
    }
    uint first = publish_to_lanes(uint(vote));
    uvec4 votes = uvec4(0u);
    [[dont_unroll]] for (uint lane = 0u; lane < LANES; ++lane) {
        votes[lane / 32u] |= emulated_lanes[first + lane] << (lane % 32u);
    }
    return votes;
}
#endif
#else
#define posts_late(tile) false
#define withholds_word(tile, word, words) false
#define hidden_from_polls(tile) false
#define hidden_from_digit_polls(tile) false
#define note_fallback(scratch)
#define thread_or_emulated(thread) (thread)
#define shuffle subgroupShuffle
#define shuffle_up subgroupShuffleUp
#define ballot subgroupBallot
#endif

#endif
