// Votes across a workgroup, whose threads call these together.
#ifndef UPSWEEP_COLLECTIVE_VOTE_GLSL
#define UPSWEEP_COLLECTIVE_VOTE_GLSL

#include "collective/threads.glsl"

shared uint vote_cells[3];
// The cell of the next vote. It outlives each vote, which saves a barrier.
uint next_cell;

// A barrier must follow before the first vote.
void start_votes() {
    next_cell = 0u;
    if (thread_index() == 0u) {
        vote_cells[0] = 0u;
    }
}

// One barrier is enough with three cells: the one emptied here was last read before the previous
// vote's barrier, and is next written after this one.
uint workgroup_max(const uint vote) {
    uint cell = next_cell;
    next_cell = cell == 2u ? 0u : cell + 1u;
    if (thread_index() == 0u) {
        vote_cells[next_cell] = 0u;
    }
    if (vote != 0u) {
        atomicMax(vote_cells[cell], vote);
    }
    barrier();
    return vote_cells[cell];
}

#endif
