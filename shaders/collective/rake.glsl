// Scans the totals of a tile's runs in shared memory.
//
// The team loads runs side by side, so member m has those at the positions m, m + size, and so on.
// Each member then rakes a strip of RUNS consecutive positions.
#ifndef UPSWEEP_COLLECTIVE_RAKE_GLSL
#define UPSWEEP_COLLECTIVE_RAKE_GLSL

#include "collective/workgroup_scan.glsl"

const bool RAKES = both(!SHUFFLES, PASS != Pass_partition_totals);

// A spare place after each strip avoids bank conflicts. One more strip starts past the tile's end.
SHARED_VALUES(run_value, (RAKES ? (RUNS + 1u) * THREADS + 1u : 1u))
// What precedes each strip, and the strip's own first head.
SHARED_ITEMS(strip, (RAKES ? THREADS + 1u : 1u))
SHARED_VALUES(outer_of_strip, (both(RAKES, MONOTONE) ? THREADS : 1u))
// For each thread, a bit for each of its runs.
shared uint runs_with_heads[both(RAKES, SEGMENTED) ? THREADS : 1u];

// Spelled so that a thread's runs lie a fixed distance apart, where they can.
uint strip_of(const Team team, const uint member, const uint run) {
    return THREADS % RUNS == 0u ? member / RUNS + run * (team.size / RUNS)
                                : (member + run * team.size) / RUNS;
}

#define in_strips(team, strip) in_column(team, strip, (team).size)
#define in_runs(team, place) in_column(team, place, (RUNS + 1u) * (team).size)

uint place_of(const Team team, const uint member, const uint run) {
    return in_runs(team, member + run * team.size + strip_of(team, member, run));
}

void offer_to_rake(const Team team, const uint run, const Value total) {
    put_run_value(place_of(team, team.member, run), total);
}

// Leaves each run what precedes it in its strip. `heads` has a bit for each of this thread's runs.
Item rake_strip(const Team team, const uint heads) {
    if (SEGMENTED) {
        runs_with_heads[thread_index()] = heads;
    }
    barrier();
    Item strip = nothing();
    FOR_EACH_RUN(i) {
        uint position = team.member * RUNS + i;
        uint place = in_runs(team, position + team.member);
        Item run = headless(get_run_value(place));
        if (SEGMENTED) {
            uint owners_runs = runs_with_heads[in_strips(team, position & (team.size - 1u))];
            run.first_head =
                (owners_runs >> (position >> findLSB(team.size)) & 1u) != 0u ? position : NO_HEAD;
        }
        put_run_value(place, strip.value);
        strip = i == 0u ? run : join(strip, run);
    }
    return strip;
}

void share_strips(const Team team, const Item strip, const Scanned strips) {
    put_strip(thread_index(), Item(strips.earlier.value, strip.first_head));
    if (MONOTONE) {
        put_outer_of_strip(thread_index(), strips.outer);
    }
    if (REPRODUCIBLE && team.member == 0u) {
        put_strip(THREADS, strips.total);
        put_run_value((RUNS + 1u) * THREADS, identity());
    }
    barrier();
}

// What precedes a run of `member` in the tile. In a reproducible sum, `member` may be the team's
// size, which stands for the first member's next run.
Value raked_before(const Team team, const uint member, const uint run) {
    Item strip = get_strip(in_strips(team, strip_of(team, member, run)));
    return continue_with(strip.value, get_run_value(place_of(team, member, run)),
                         strip.first_head < member + run * team.size);
}

#endif
