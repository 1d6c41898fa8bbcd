// The numbers by which workgroups take tiles.
#ifndef UPSWEEP_PREFIX_TICKET_GLSL
#define UPSWEEP_PREFIX_TICKET_GLSL

#include "collective/threads.glsl"
#include "io/scratch.glsl"

uint workgroup_number() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

shared uint drawn_ticket;

// A ticket is a number from an atomic counter. Every earlier tile has then been taken, whatever
// order workgroups run in. After a barrier, this one is `drawn_ticket`.
void request_ticket(const uint counter) {
    if (thread_index() == THREADS - 1u) {
        drawn_ticket = atomicAdd(scratch_words[counter], 1u);
    }
}

uint draw_ticket(const uint counter) {
    request_ticket(counter);
    barrier();
    return drawn_ticket;
}

#endif
