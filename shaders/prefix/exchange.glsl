// A single pass over a few tiles that needs no cleared scratch, and so no dispatch before it.
//
// Each thread wipes the aggregate that it will poll. Its later reads cannot see anything older than
// its own write, so a whole aggregate that it then finds was posted by this dispatch. Workgroups
// that start together wipe long before any of them posts. A late one may wipe a post: owners repeat
// theirs, and a workgroup that runs out of patience reads the earlier input itself.
#ifndef UPSWEEP_PREFIX_EXCHANGE_GLSL
#define UPSWEEP_PREFIX_EXCHANGE_GLSL

#include "collective/vote.glsl"
#include "collective/workgroup_scan.glsl"
#include "prefix/recovery.glsl"
#include "prefix/status.glsl"
#include "quirks.glsl"

void wipe_earlier_aggregates(Chain chain, uint tile) {
    if (chain.team.member < tile) {
        [[unroll]] for (uint word = 0u; word < POST_WORDS; word += 4u) {
            clear_scratch_quad(entry_of(chain, chain.team.member) + word);
        }
    }
}

// Gives all earlier tiles' aggregate. The last tile has no entry.
Item exchange_aggregates(Chain chain, uint tile, Item own) {
    Item part = nothing();
    bool complete = false;
    [[dont_unroll]] for (uint polls = rolled_from(0u); polls < LONG_PATIENCE && !complete;
                         ++polls) {
        Status status = poll(chain, 0u, tile);
        part = status.aggregate;
        complete = workgroup_max(uint(!status.has_aggregate)) == 0u;
        if (tile + 1u < tile_count(chain)) {
            post(chain, tile, AGGREGATE_POST, own);
        }
    }
    if (!complete) {
        part = share_of_missing_tiles(chain, 0u, tile);
    }
    return workgroup_reduce(chain.team, part);
}

#endif
