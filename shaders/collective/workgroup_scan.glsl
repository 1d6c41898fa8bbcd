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

const bool ONE_LEVEL = GROUPS <= FAN_IN;

struct Scanned {
    Item earlier;
    Item total;
    // A monotone sum has two levels, and keeps the second apart: it precedes `earlier`.
    Value outer;
};

// Only the last member of a group need know its total.
Scanned scan_groups(Team team, Item group_total) {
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
        [[unroll]] for (uint i = unrolled_from(1u); i < (ONE_LEVEL ? GROUPS : FAN_IN); ++i) {
            if (i < groups) {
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

Scanned workgroup_scan(Team team, Item own) {
#if SUBGROUPS
    Item inclusive = subgroup_inclusive_scan(own);
    Scanned scanned = scan_groups(team, inclusive);
    scanned.earlier = join(scanned.earlier, exclusive_from_inclusive(inclusive));
    return scanned;
#else
    return scan_groups(team, own);
#endif
}

Item workgroup_reduce(Team team, Item own) {
#if SUBGROUPS
    own = subgroup_inclusive_scan(own);
#endif
    return scan_groups(team, own).total;
}

#endif
