// All that precedes a run.
//
// A monotone sum nests its additions (Sklansky's order): each part's prefix is the very last result
// of the part before, and is added to a monotone scan of the part. So its levels stay apart.
#ifndef UPSWEEP_COLLECTIVE_RUN_PREFIX_GLSL
#define UPSWEEP_COLLECTIVE_RUN_PREFIX_GLSL

#include "collective/run_scan.glsl"

#ifdef HAS_ORDERS
// In a monotone sum: within the strip, the group of strips and the tile, and before the tile.
// Otherwise the first is all.
#define RunPrefix uvec4

RunPrefix prefix_of_run(const Team team, const Item base, const uint run) {
    if (!MONOTONE) {
        return RunPrefix(before_run(team, base, run));
    }
    uint position = team.member + run * team.size;
    uint strip = in_strips(team, strip_of(team, team.member, run));
    Item earlier = get_strip(strip);
    bool restart = earlier.first_head < position;
    return RunPrefix(get_run_value(place_of(team, team.member, run)),
                     restart ? identity() : earlier.value,
                     restart ? identity() : get_outer_of_strip(strip),
                     base.first_head < position ? identity() : base.value);
}

// `within` covers elements from the run's start.
Value after_prefix(const RunPrefix prefix, const Value within) {
    Value sum = combine(prefix.x, within);
    return MONOTONE ? combine(prefix.w, combine(prefix.z, combine(prefix.y, sum))) : sum;
}

#define value_of_prefix(prefix) (MONOTONE ? after_prefix(prefix, identity()) : (prefix).x)
#else
#define RunPrefix Value
#define prefix_of_run before_run
#define after_prefix combine
#define value_of_prefix(prefix) (prefix)
#endif

#endif
