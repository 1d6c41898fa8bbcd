// Votes across a workgroup, whose threads call these together.
#ifndef UPSWEEP_COLLECTIVE_VOTE_GLSL
#define UPSWEEP_COLLECTIVE_VOTE_GLSL

#include "collective/threads.glsl"

shared uint ballot_boxes[3];
// The box of the next vote. It outlives each vote, which saves a barrier.
uint open_box;

// A barrier must follow before the first vote.
void start_votes() {
    open_box = 0u;
    if (thread_index() == 0u) {
        ballot_boxes[0] = 0u;
    }
}

// One barrier is enough with three boxes: the one emptied here was last read before the previous
// vote's barrier, and is next written after this one.
uint workgroup_max(const uint vote) {
    uint box = open_box;
    open_box = box == 2u ? 0u : box + 1u;
    if (thread_index() == 0u) {
        ballot_boxes[open_box] = 0u;
    }
    if (vote != 0u) {
        atomicMax(ballot_boxes[box], vote);
    }
    barrier();
    return ballot_boxes[box];
}

#endif
