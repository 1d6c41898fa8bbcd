#version 450
#extension GL_GOOGLE_include_directive : require

// A compaction is a scan of how many elements are kept.

#include "collective/share.glsl"
#include "interface/compact.h"
#include "io/carry.glsl"
#include "io/count.glsl"
#include "ops/compact/by_ballots.glsl"
#include "ops/compact/by_staging.glsl"
#include "prefix/pass.glsl"

Item own_share(Chain chain, Bounds bounds) {
    return headless(reduce_share(tested_words(), bounds, chain.team.member, THREADS));
}

Value initial_value(Chain chain) {
    return load_initial(constants.initial_from, offset_of(initial_role), uint[WORDS](0u));
}

Value process_tile(Chain chain, uint tile, uint turn, Value carried) {
    open_tile(chain, tile);
    load_tested(tile, chain.bounds.end);
    Value known = known_prefix(chain, tile, turn, carried);
    Kept kept = count_kept(tile, chain.bounds.end);
    announce_tile(chain, tile, headless(kept.count));
    gather_kept(tile, kept);
    Value prefix = link_tile(chain, tile, headless(kept.count), known);
    store_kept(afresh(tile, 2u), kept, prefix);
    return prefix + kept.count;
}

void main() {
    uint count = live_count(offset_of(count_role), constants.counted_before, constants.count);
    run_pass(Chain(team_of(0u), Bounds(0u, count), offset_of(scratch_role), 1u, 0u),
             constants.total_is, offset_of(total_role));
}
