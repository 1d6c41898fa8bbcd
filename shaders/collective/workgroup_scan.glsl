// Scans across a team. The whole workgroup calls them together, and each holds a barrier.
#ifndef UPSWEEP_COLLECTIVE_WORKGROUP_SCAN_GLSL
#define UPSWEEP_COLLECTIVE_WORKGROUP_SCAN_GLSL

#include "collective/item.glsl"
#include "collective/subgroup_scan.glsl"
#include "collective/team.glsl"
#include "quirks.glsl"

// A group is a subgroup, or else a thread. Each level joins FAN_IN groups into one, from left to
// right, and has its own part of this array.
const uint GROUPS = THREADS / LANES;
SHARED_ITEMS(group, (GROUPS + GROUPS / (FAN_IN - 1u)))

const uint SUBGROUPS_IN_A_LEVEL = 16u;
const bool ONE_LEVEL = GROUPS <= (LANES > 1u ? SUBGROUPS_IN_A_LEVEL : FAN_IN);
// A kernel that reads its runs twice is meant to be short.
const bool UNROLLS_LEVELS = either(HOLDS, FAN_IN <= 4u);

struct Scanned {
    Item earlier;
    Item total;
    // A monotone sum has two levels, and keeps the second apart: it precedes `earlier`.
    Value outer;
};

// Only the last member of a group need know its total.
Scanned scan_groups(const Team team, const Item group_total) {
    if (either(ONE_LEVEL, STRIDED)) {
        // Otherwise the second level's barrier has seen the last scan's readers out of the first.
        barrier();
    }
    Scanned scanned = Scanned(nothing(), group_total, identity());
    uint level = 0u;
    uint bits = uint(findLSB(LANES)) + (ONE_LEVEL ? 0u : UNKNOWN_ZERO);
    [[dont_unroll]] do {
        uint group = team.member >> bits;
        uint groups = team.size >> bits;
        if ((team.member + 1u) >> bits != group) {
            put_group(level + in_column(team, group, groups), scanned.total);
        }
        barrier();
        uint first = ONE_LEVEL ? 0u : group & ~(FAN_IN - 1u);
        Item earlier = nothing();
        scanned.total = get_group(level + in_column(team, first, groups));
        uint end = ONE_LEVEL && !STRIDED ? GROUPS : UNROLLS_LEVELS ? FAN_IN : min(FAN_IN, groups);
        [[unroll]] for (uint i = unrolled_from(1u); i < end;
                        i += UNROLLS_LEVELS ? 1u : rolled_step(1u)) {
            if (!UNROLLS_LEVELS || i < groups) {
                if (first + i == group) {
                    earlier = scanned.total;
                }
                scanned.total =
                    join(scanned.total, get_group(level + in_column(team, first + i, groups)));
            }
        }
        if (MONOTONE && level != 0u) {
            scanned.outer = has_head(scanned.earlier) ? identity() : earlier.value;
        } else {
            scanned.earlier = ONE_LEVEL ? earlier : join(earlier, scanned.earlier);
        }
        level += THREADS >> bits;
        bits += uint(findLSB(FAN_IN));
    }
    while (!ONE_LEVEL && team.size >> bits > 1u)
        ;
    return scanned;
}

Scanned workgroup_scan(const Team team, const Item own) {
#if SUBGROUPS
    Item inclusive = subgroup_inclusive_scan(own);
    Scanned scanned = scan_groups(team, inclusive);
    scanned.earlier = join(scanned.earlier, exclusive_from_inclusive(inclusive));
    return scanned;
#else
    return scan_groups(team, own);
#endif
}

Item workgroup_reduce(const Team team, Item own) {
#if SUBGROUPS
    own = subgroup_inclusive_scan(own);
#endif
    return scan_groups(team, own).total;
}

#endif
