// How the first of a few workgroups gets the others' values, in a scratch that may hold anything.
//
// As on the stateless path, each of its threads wipes the status that it will poll, so a whole
// aggregate that it then finds is this dispatch's. If one is late, or was wiped, it reads all the
// input itself. Workgroup w publishes as tile w - 1.
#ifndef UPSWEEP_OPS_REDUCE_GATHERING_GLSL
#define UPSWEEP_OPS_REDUCE_GATHERING_GLSL

#include "collective/vote.glsl"
#include "collective/workgroup_scan.glsl"
#include "prefix/tile_status.glsl"

// A barrier must follow before `gather`.
void start_gathering() {
    start_votes();
    uint thread = thread_index();
    if (gl_WorkGroupID.x == 0u && thread + 1u < gl_NumWorkGroups.x) {
        wipe_aggregate(thread);
    }
}

// False if the first workgroup has polled too often.
bool gather(inout Value total) {
    bool complete = true;
    if (gl_WorkGroupID.x != 0u) {
        publish(gl_WorkGroupID.x - 1u, AGGREGATE, unsegmented(total));
    } else {
        TileStatus status;
        uint polls = rolled(0u);
        // clang-format off
        [[dont_unroll]] do {
            status = poll(0u, gl_NumWorkGroups.x - 1u);
            complete = workgroup_max(uint(!status.has_aggregate)) == 0u;
        } while (!complete && ++polls < DISTANT_POLLS);
        // clang-format on
        total = combine(total, upsweep_reduce(status.aggregate.value));
    }
    return complete;
}

#endif
