// Scans the totals of a tile's vectors in registers.
//
// Each subgroup has a part of the tile to itself, in which lane l has the vectors at the positions
// l, l + LANES and so on. Only the parts' totals go through shared memory: NVIDIA's drivers give
// graphics APIs too little of that to keep enough tiles in flight.
#ifndef UPSWEEP_COLLECTIVE_SHUFFLING_GLSL
#define UPSWEEP_COLLECTIVE_SHUFFLING_GLSL

#include "collective/workgroup_scan.glsl"
#include "interface/tile_scan.h"

const bool SHUFFLES = TILE_ALGORITHM >= TileAlgorithm_shuffles;

#if SUBGROUPS
// Each vector's total, and later the value from the start of the subgroup's part through it. GLSL
// cannot pass an array whose size is a parameter.
Value shuffled[SHUFFLES ? VECTORS_PER_THREAD : 1u];

// In any order. Only the last lane gets the whole total.
Value reduce_subgroups_part() {
    Value total = identity();
    FOR_EACH_VECTOR(v) {
        total = combine(total, shuffled[v]);
    }
    return upsweep_subgroup_inclusive_scan(total);
}

// Gives its total.
Value scan_subgroups_part() {
    Value part = identity();
    FOR_EACH_VECTOR(v) {
        Value inclusive = upsweep_subgroup_inclusive_scan(shuffled[v]);
        shuffled[v] = combine(part, inclusive);
        part = combine(part, shuffle_value(inclusive, LANES - 1u));
    }
    return part;
}

// What precedes a vector in the subgroup's part. The first lane's follows the last lane's vector
// before.
Value shuffled_before(const uint v) {
    Value offered = shuffled[v];
    if (lane_index() == LANES - 1u) {
        offered = v == 0u ? identity() : shuffled[max(v, 1u) - 1u];
    }
    return shuffle_value(offered, (thread_index() + LANES - 1u) % LANES);
}
#endif

#endif
