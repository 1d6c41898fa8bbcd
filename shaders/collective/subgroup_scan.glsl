// Scans within a subgroup. The whole workgroup calls them together, which lets tests emulate
// subgroups through shared memory.
#ifndef UPSWEEP_COLLECTIVE_SUBGROUP_SCAN_GLSL
#define UPSWEEP_COLLECTIVE_SUBGROUP_SCAN_GLSL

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

#define DEFINE_MOVE(name, move)                                                        \
    Item name(Item item, uint lane) {                                                  \
        uint words[WORDS];                                                             \
        uint moved[WORDS];                                                             \
        pack(item.value, words);                                                       \
        MOVE_WORDS(move);                                                              \
        return Item(unpack(moved), SEGMENTED ? move(item.first_head, lane) : NO_HEAD); \
    }

DEFINE_MOVE(from_lane, shuffle)
DEFINE_MOVE(from_lanes_below, shuffle_up)

Item join_lanes_below(Item own, uint distance) {
    Item lower = from_lanes_below(own, shuffle_distance(distance));
    if (lane_index() >= distance) {
        own = join(lower, own);
    }
    return own;
}

Item subgroup_inclusive_scan(Item own) {
    own = join_lanes_below(join_lanes_below(own, 1u), 2u);
    own = LANES > 4u ? join_lanes_below(own, 4u) : own;
    own = LANES > 8u ? join_lanes_below(own, 8u) : own;
    own = LANES > 16u ? join_lanes_below(own, 16u) : own;
    own = LANES > 32u ? join_lanes_below(own, 32u) : own;
    return LANES > 64u ? join_lanes_below(own, 64u) : own;
}

Item exclusive_from_inclusive(Item inclusive) {
    Item earlier = from_lanes_below(inclusive, shuffle_distance(1u));
    if (lane_index() == 0u) {
        earlier = nothing();
    }
    return earlier;
}
#endif

#endif
