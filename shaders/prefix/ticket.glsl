// The numbers by which workgroups take tiles.
#ifndef UPSWEEP_PREFIX_TICKET_GLSL
#define UPSWEEP_PREFIX_TICKET_GLSL

#include "collective/team.glsl"
#include "io/scratch.glsl"

#define workgroup_number() (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)

shared uint drawn_ticket;

// With tickets, every earlier tile has been started, whatever order workgroups run in.
uint draw_ticket(uint counter) {
    if (thread_index() == 0u) {
        drawn_ticket = atomicAdd(scratch_words[counter], 1u);
    }
    barrier();
    return drawn_ticket;
}

#endif
