// collective/shuffling.glsl with heads. A ballot finds them, so only values are shuffled.
#ifndef UPSWEEP_OPS_SCAN_SEGMENTED_SHUFFLING_GLSL
#define UPSWEEP_OPS_SCAN_SEGMENTED_SHUFFLING_GLSL

#include "collective/ballots.glsl"
#include "collective/tile_scan.glsl"
#include "interface/scan.h"
#include "ops/scan/segmented_value.glsl"

#if SUBGROUPS
// Runs a statement that may hold subgroup operations for each vector `v`. With head flags, NVIDIA's
// Vulkan compiler leaves such a loop rolled, and the tile then lies in memory. So there it is
// written out, which takes twice as long to compile.
const bool WRITES_OUT_LOOPS =
    BOTH(BOTH(HEADS == Heads_flags, VECTORS_PER_THREAD <= 8u), BOTH(!CPU_DRIVER, SHUFFLES));
#define FOR_VECTOR(number, statement)    \
    if ((number) < VECTORS_PER_THREAD) { \
        const uint v = number;           \
        statement;                       \
    }
#define FOR_TWO_VECTORS(first, statement) \
    FOR_VECTOR(first, statement) FOR_VECTOR(first + 1u, statement)
#define FOR_EACH_VECTOR_TOGETHER(statement) \
    if (WRITES_OUT_LOOPS) {                 \
        FOR_TWO_VECTORS(0u, statement)      \
        FOR_TWO_VECTORS(2u, statement)      \
        FOR_TWO_VECTORS(4u, statement)      \
        FOR_TWO_VECTORS(6u, statement)      \
    } else {                                \
        FOR_EACH_VECTOR(v) {                \
            statement;                      \
        }                                   \
    }

// Two numbers below 2^16 take one shuffle.
uvec2 max_with_lane(const uvec2 own, const uint distance) {
    uint other = subgroupShuffle(own.x | own.y << 16u, lane_index() ^ distance);
    return max(own, uvec2(other & 0xFFFFu, other >> 16u));
}

uvec2 max_of_lanes(uvec2 own) {
    own = max_with_lane(max_with_lane(own, 1u), 2u);
    own = LANES > 4u ? max_with_lane(own, 4u) : own;
    own = LANES > 8u ? max_with_lane(own, 8u) : own;
    own = LANES > 16u ? max_with_lane(own, 16u) : own;
    own = LANES > 32u ? max_with_lane(own, 32u) : own;
    return LANES > 64u ? max_with_lane(own, 64u) : own;
}

uint start_of_part() {
    return first_position() - lane_index();
}

// Here and below, `with_heads` has a bit for each of this thread's vectors that holds a head.
Segmented reduce_segmented_part(const uint with_heads) {
    const uint FAR = 0xFFFFu;
    uvec2 own = uvec2(findMSB(with_heads), findLSB(with_heads)) * LANES + lane_index();
    uvec2 most = max_of_lanes(with_heads != 0u ? uvec2(own.x, FAR - own.y) : uvec2(0u));
    uint last_head = most.x;
    Value total = identity();
    FOR_EACH_VECTOR(v) {
        if (v * LANES + lane_index() >= last_head) {
            total = combine(total, shuffled[v]);
        }
    }
    return Segmented(upsweep_subgroup_inclusive_scan(total),
                     most.y != 0u ? start_of_part() + FAR - most.y : NO_HEAD);
}

void scan_across_lanes(const uint with_heads, const uint v, inout Segmented part) {
    uvec4 votes = subgroupBallot((with_heads >> v & 1u) != 0u);
    uint first = lowest_voter(votes);
    uint nearest = highest_voter_below(votes, lane_index() + 1u);
    Value inclusive =
        upsweep_subgroup_inclusive_scan(shuffled[v], nearest == NO_VOTER ? 0u : nearest);
    shuffled[v] = continue_with(part.value, inclusive, nearest != NO_VOTER);
    part = join(part, Segmented(shuffle_value(inclusive, LANES - 1u),
                                first < LANES ? start_of_part() + v * LANES + first : NO_HEAD));
}

Segmented scan_segmented_part(const uint with_heads) {
    Segmented part = no_vectors();
    FOR_EACH_VECTOR_TOGETHER(scan_across_lanes(with_heads, v, part))
    return part;
}
#else
#define FOR_EACH_VECTOR_TOGETHER(statement) \
    FOR_EACH_VECTOR(v) {                    \
        statement;                          \
    }
#endif

#endif
