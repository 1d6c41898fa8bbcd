// How the first of a few workgroups gets the others' values, in a scratch that may hold anything.
//
// As in an exchange, each of its threads wipes the entry that it will poll, so a whole post that it
// then finds is this dispatch's. If a post is late, or was wiped, it reads all the input itself.
#ifndef UPSWEEP_OPS_REDUCE_COLLECTION_GLSL
#define UPSWEEP_OPS_REDUCE_COLLECTION_GLSL

#include "collective/vote.glsl"
#include "collective/workgroup_scan.glsl"
#include "interface/reduce.h"
#include "prefix/status.glsl"

// Workgroup w posts to entry w - 1.
#define collected_chain() Chain(team_of(0u), Bounds(0u, 0u), offset_of(scratch_role), 1u, 0u)
#define other_workgroups() (gl_NumWorkGroups.x - 1u)

// A barrier must follow before `collect`.
void open_collection() {
    start_votes();
    if (gl_WorkGroupID.x == 0u && thread_index() < other_workgroups()) {
        [[unroll]] for (uint word = 0u; word < POST_WORDS; word += 4u) {
            clear_scratch_quad(entry_of(collected_chain(), thread_index()) + word);
        }
    }
}

// False if the first workgroup has run out of patience.
bool collect(inout Value total) {
    Chain chain = collected_chain();
    bool complete = true;
    if (gl_WorkGroupID.x != 0u) {
        post(chain, gl_WorkGroupID.x - 1u, AGGREGATE_POST, headless(total));
    } else {
        Status status;
        uint polls = rolled_from(0u);
        [[dont_unroll]] do {
            status = poll(chain, 0u, other_workgroups());
            complete = workgroup_max(uint(!status.has_aggregate)) == 0u;
        }
        while (!complete && ++polls < LONG_PATIENCE)
            ;
        total = combine(total, workgroup_reduce(chain.team, status.aggregate).value);
    }
    return complete;
}

#endif
