// Scans within a subgroup. The whole workgroup calls them together, which lets tests emulate
// subgroups through shared memory.
#ifndef UPSWEEP_COLLECTIVE_SUBGROUP_SCAN_GLSL
#define UPSWEEP_COLLECTIVE_SUBGROUP_SCAN_GLSL

#include "collective/ballots.glsl"
#include "collective/item.glsl"
#include "collective/team.glsl"
#include "faults.glsl"
#include "quirks.glsl"

#if SUBGROUPS
// NVIDIA's Vulkan compiler leaves nested loops around subgroup operations rolled, whatever the
// hint, and then spills the tile. So the loops over words and over levels are written out. Its GL
// compiler rejects shuffling an array's elements in place.
#define MOVE_WORD(move, i) \
    if ((i) < WORDS)       \
    moved[(i) % WORDS] = move(words[(i) % WORDS], lane)
#define MOVE_QUAD(move, i)  \
    MOVE_WORD(move, i);     \
    MOVE_WORD(move, i + 1); \
    MOVE_WORD(move, i + 2); \
    MOVE_WORD(move, i + 3)
#if WORDS == 1
#define MOVE_WORDS(move) moved[0] = move(words[0], lane)
#elif WORDS <= 4
#define MOVE_WORDS(move) MOVE_QUAD(move, 0)
#else
#define MOVE_WORDS(move) \
    MOVE_QUAD(move, 0);  \
    MOVE_QUAD(move, 4);  \
    MOVE_QUAD(move, 8);  \
    MOVE_QUAD(move, 12)
#endif

#define DEFINE_MOVE(name, move)          \
    Value name(Value value, uint lane) { \
        uint words[WORDS];               \
        uint moved[WORDS];               \
        pack(value, words);              \
        MOVE_WORDS(move);                \
        return unpack(moved);            \
    }

DEFINE_MOVE(from_lane, shuffle)
DEFINE_MOVE(from_lanes_below, shuffle_up)

Value join_lanes_below(Value own, const uint reach, const uint distance) {
    Value lower = from_lanes_below(own, shuffle_distance(distance));
    if (reach >= distance) {
        own = combine(lower, own);
    }
    return own;
}

uvec2 max_with_lane(const uvec2 own, const uint distance) {
    uint other = shuffle(own.x | own.y << 16u, lane_index() ^ distance);
    return max(own, uvec2(other & 0xFFFFu, other >> 16u));
}

// Of two numbers below 2^16.
uvec2 max_of_lanes(uvec2 own) {
    own = max_with_lane(max_with_lane(own, 1u), 2u);
    own = LANES > 4u ? max_with_lane(own, 4u) : own;
    own = LANES > 8u ? max_with_lane(own, 8u) : own;
    own = LANES > 16u ? max_with_lane(own, 16u) : own;
    own = LANES > 32u ? max_with_lane(own, 32u) : own;
    return LANES > 64u ? max_with_lane(own, 64u) : own;
}

// The lanes in which a segment starts.
struct LaneHeads {
    uint first;
    // The last one up to this lane.
    uint nearest;
};

LaneHeads find_lane_heads(const bool is_head) {
    if (!SEGMENTED) {
        return LaneHeads(NO_VOTER, NO_VOTER);
    }
    uvec4 votes = ballot(is_head);
    return LaneHeads(lowest_voter(votes), highest_voter_below(votes, lane_index() + 1u));
}

// From the nearest head through this lane.
Value scan_lanes(Value own, const LaneHeads heads) {
    uint reach = lane_index() - (heads.nearest == NO_VOTER ? 0u : heads.nearest);
    own = join_lanes_below(join_lanes_below(own, reach, 1u), reach, 2u);
    own = LANES > 4u ? join_lanes_below(own, reach, 4u) : own;
    own = LANES > 8u ? join_lanes_below(own, reach, 8u) : own;
    own = LANES > 16u ? join_lanes_below(own, reach, 16u) : own;
    own = LANES > 32u ? join_lanes_below(own, reach, 32u) : own;
    return LANES > 64u ? join_lanes_below(own, reach, 64u) : own;
}

Item subgroup_inclusive_scan(const Item own) {
    LaneHeads heads = find_lane_heads(has_head(own));
    uint first_head = SEGMENTED ? shuffle(own.first_head, heads.first % LANES) : NO_HEAD;
    return Item(scan_lanes(own.value, heads), heads.nearest == NO_VOTER ? NO_HEAD : first_head);
}

Item exclusive_from_inclusive(const Item inclusive) {
    Item earlier =
        Item(from_lanes_below(inclusive.value, shuffle_distance(1u)),
             SEGMENTED ? shuffle_up(inclusive.first_head, shuffle_distance(1u)) : NO_HEAD);
    if (lane_index() == 0u) {
        earlier = nothing();
    }
    return earlier;
}
#endif

#endif
