// Scans the totals of a tile's runs. A kernel offers each total, calls `reduce_runs` and
// `spread_prefixes`, and can then ask what precedes each run. All threads make every call.
//
// With SHUFFLES, each subgroup has a stretch of the tile to itself, and only its total goes through
// shared memory: NVIDIA's drivers give graphics APIs too little of that to keep enough tiles in
// flight. Otherwise the totals are raked.
#ifndef UPSWEEP_COLLECTIVE_RUN_SCAN_GLSL
#define UPSWEEP_COLLECTIVE_RUN_SCAN_GLSL

#include "collective/rake.glsl"
#include "collective/subgroup_scan.glsl"
#include "collective/workgroup_scan.glsl"

// The position in the tile of a thread's first run, and the positions between its runs.
uint first_position(const Team team) {
    return SHUFFLES ? team.member / LANES * (LANES * RUNS) + team.member % LANES : team.member;
}

#define position_step(team) (SHUFFLES ? LANES : (team).size)

struct RunScan {
    // The thread's strip, or the subgroup's stretch.
    Item part;
    // The parts before that one, and the whole tile.
    Scanned parts;
    // A bit for each of this thread's runs that holds a head.
    uint heads;
};

#if SUBGROUPS
// Each run's total, and later the value from the start of the stretch through the run. GLSL cannot
// pass an array whose size is a parameter.
Value stretch_values[SHUFFLES ? RUNS : 1u];

// Later tiles wait for the aggregate, so where the order is free it is summed before the scans.
const bool SUMS_FIRST = both(COMMUTATIVE, LOOKS_BACK);

// From the stretch's last head on. Only the last lane gets all of the value.
Item sum_stretch(const Team team, const uint heads) {
    uint lane = team.member % LANES;
    uint last_head = 0u;
    uint first_head = NO_HEAD;
    if (SEGMENTED) {
        const uint FAR = 0xFFFFu;
        uvec2 own = uvec2(findMSB(heads), findLSB(heads)) * LANES + lane;
        uvec2 most = max_of_lanes(heads != 0u ? uvec2(own.x, FAR - own.y) : uvec2(0u));
        last_head = most.x;
        first_head = most.y != 0u ? first_position(team) - lane + FAR - most.y : NO_HEAD;
    }
    Value total = identity();
    FOR_EACH_RUN(run) {
        if (!SEGMENTED || run * LANES + lane >= last_head) {
            total = combine(total, stretch_values[run]);
        }
    }
    return Item(scan_lanes(total, LaneHeads(NO_VOTER, NO_VOTER)), first_head);
}

void scan_across_lanes(const Team team, const uint heads, const uint run, inout Item stretch) {
    LaneHeads lanes = find_lane_heads((heads >> run & 1u) != 0u);
    Value across = scan_lanes(stretch_values[run], lanes);
    stretch_values[run] = continue_with(stretch.value, across, lanes.nearest != NO_VOTER);
    uint first_head = first_position(team) - team.member % LANES + run * LANES + lanes.first;
    stretch = join(stretch,
                   Item(from_lane(across, LANES - 1u), lanes.first < LANES ? first_head : NO_HEAD));
}

Item scan_stretch(Team team, uint heads) {
    Item stretch = nothing();
#define scan_step(run) scan_across_lanes(team, heads, run, stretch)
    STEP_THROUGH_RUNS(scan_step)
    return stretch;
}
#endif

void offer_run_total(const Team team, const uint run, const Value total) {
#if SUBGROUPS
    if (SHUFFLES) {
        stretch_values[run] = total;
        return;
    }
#endif
    offer_to_rake(team, run, total);
}

RunScan reduce_runs(const Team team, const uint heads) {
#if SUBGROUPS
    if (SHUFFLES) {
        Item stretch;
        if (SUMS_FIRST) {
            stretch = sum_stretch(team, heads);
        } else {
            stretch = scan_stretch(team, heads);
        }
        return RunScan(stretch, scan_groups(team, stretch), heads);
    }
#endif
    Item strip = rake_strip(team, heads);
    return RunScan(strip, workgroup_scan(team, strip), heads);
}

void spread_prefixes(const Team team, const RunScan scan) {
#if SUBGROUPS
    if (SHUFFLES) {
        if (SUMS_FIRST) {
            scan_stretch(team, scan.heads);
        }
        return;
    }
#endif
    share_strips(team, scan.part, scan.parts);
}

// What `before_run` and `through_run` count from, and the first head after that.
Item base_of_runs(const RunScan scan, const Value tile_prefix) {
    if (SHUFFLES) {
        return Item(extend(tile_prefix, scan.parts.earlier), scan.part.first_head);
    }
    return Item(tile_prefix, scan.parts.total.first_head);
}

Value before_run(const Team team, const Item base, const uint run) {
    bool restart = base.first_head < first_position(team) + run * position_step(team);
#if SUBGROUPS
    if (SHUFFLES) {
        // The first lane follows the last lane's run before.
        Value offered = stretch_values[run];
        if (lane_index() == LANES - 1u) {
            offered = run == 0u ? identity() : stretch_values[max(run, 1u) - 1u];
        }
        return continue_with(base.value, from_lane(offered, (team.member + LANES - 1u) % LANES),
                             restart);
    }
#endif
    return continue_with(base.value, raked_before(team, team.member, run), restart);
}

// Whether `through_run` can be called. It frees a register for each run of a stretch, and is part
// of the order of a reproducible sum.
const bool KNOWS_RUN_ENDS = either(SHUFFLES, REPRODUCIBLE);

Value through_run(const Team team, const Item base, const uint run) {
#if SUBGROUPS
    if (SHUFFLES) {
        return continue_with(base.value, stretch_values[run],
                             base.first_head <= first_position(team) + run * LANES);
    }
#endif
    return combine(base.value, raked_before(team, team.member + 1u, run));
}

#endif
