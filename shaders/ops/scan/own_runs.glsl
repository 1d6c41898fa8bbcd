// A thread's runs in a tile: their loads, their totals, and their results.
//
// Whole runs take the fast code, which is unrolled where the tile is held. A run that the input's
// start or end cuts is read element by element, in a rolled loop.
#ifndef UPSWEEP_OPS_SCAN_OWN_RUNS_GLSL
#define UPSWEEP_OPS_SCAN_OWN_RUNS_GLSL

#include "collective/run_scan.glsl"
#include "io/input.glsl"
#include "io/output.glsl"
#include "ops/scan/heads.glsl"
#include "quirks.glsl"

// GLSL cannot pass an array whose size is a parameter.
InputRun held_runs[HOLDS ? RUNS : 1u];

struct OwnRuns {
    // The index of the first, and the indices from one to the next.
    uint first;
    uint spacing;
    // The first one that reaches past the end.
    uint last;
    // The first starts before the input does.
    bool starts_cut;
};

OwnRuns own_runs_of(Team team, uint tile_start, Bounds bounds) {
    OwnRuns own;
    own.first = tile_start + first_position(team) * RUN_LENGTH;
    own.spacing = position_step(team) * RUN_LENGTH;
    uint room = bounds.end - min(own.first + RUN_LENGTH - 1u, bounds.end);
    own.last = (room + own.spacing - 1u) >> findLSB(own.spacing);
    own.starts_cut = SHIFTS && own.first < bounds.begin && own.last != 0u;
    return own;
}

bool is_whole(OwnRuns own, uint run) {
    return run < own.last && (run != 0u || !own.starts_cut);
}

void hold_runs(Sequence source, OwnRuns own, bool as_quads) {
    FOR_EACH_RUN(run) {
        InputRun loaded;
        if (is_whole(own, run)) {
            loaded = as_quads ? load_quads(source, own.first, run * own.spacing)
                              : load_words(source, own.first, run * own.spacing);
        }
        held_runs[run] = loaded;
    }
}

void load_runs(Sequence source, OwnRuns own) {
    if (HOLDS) {
        if (INPUT_FILLS_QUADS) {
            if (is_aligned(source)) {
                hold_runs(source, own, true);
                return;
            }
        }
        hold_runs(source, own, false);
    }
}

InputRun whole_run(Sequence source, OwnRuns own, uint run) {
    return HOLDS ? held_runs[run] : load_run(source, own.first, run * own.spacing);
}

uvec2 flags_of_whole_runs(OwnRuns own, bool as_quads) {
    uvec2 heads = uvec2(0u);
    uvec4 flags[RUNS];
    FOR_EACH_RUN(run) {
        if (is_whole(own, run)) {
            flags[run] = load_flags(own.first, run * own.spacing, as_quads);
        }
    }
    // Only now, so that all the loads are in flight together.
    FOR_EACH_RUN(run) {
        if (is_whole(own, run)) {
            uvec4 set = min(flags[run], uvec4(1u));
            heads += as_heads(run, set.x | set.y << 1u | set.z << 2u | set.w << 3u);
        }
    }
    return heads;
}

// A cut run's flags are left for its own loop.
uvec2 heads_of_runs(OwnRuns own) {
    if (HEADS == Heads_list) {
        return listed_heads(own.first, own.spacing);
    }
    if (HEADS == Heads_periodic) {
        return periodic_heads(own.first, own.spacing);
    }
    if (HEADS == Heads_flags) {
        if (FLAGS_FILL_QUADS) {
            if (flags_start() % 4u == 0u) {
                return flags_of_whole_runs(own, true);
            }
        }
        return flags_of_whole_runs(own, false);
    }
    return uvec2(0u);
}

// Gives the total of the elements of a run that lie within `bounds`. With `stores`, it also writes
// their results, which follow `before`.
Item walk_cut_run(Sequence source, Sequence target, Bounds bounds, uint first, uint heads,
                  Value before, bool stores) {
    Item total = nothing();
    uint end = min(first + RUN_LENGTH, bounds.end);
    [[dont_unroll]] for (uint index = max(first, bounds.begin); index < end; ++index) {
        bool head =
            HEADS == Heads_flags ? is_flagged(index) : (heads >> (index - first) & 1u) != 0u;
        if (SEGMENTED && head) {
            total = Item(identity(), 0u);
        }
        Item through = Item(combine(total.value, load_element(source, index)), total.first_head);
        if (stores) {
            store_element(target, index, extend(before, EXCLUSIVE ? total : through));
        }
        total = through;
    }
    return total;
}

Item total_of_cut_run(Sequence source, Bounds bounds, OwnRuns own, uvec2 heads, uint run) {
    return walk_cut_run(source, source, bounds, own.first + run * own.spacing,
                        heads_of_run(heads, run), identity(), false);
}

Value total_of_whole_run(InputRun run, uint heads) {
    Value total = element_of(run, 0u);
    [[unroll]] for (uint e = 1u; e < RUN_LENGTH; ++e) {
        total = continue_with(total, element_of(run, e), (heads >> e & 1u) != 0u);
    }
    return total;
}

// Gives a bit for each run that holds a head.
uint offer_run_totals(Team team, Sequence source, Bounds bounds, OwnRuns own, uvec2 heads) {
    Item first_run = nothing();
    Item last_run = nothing();
    if (SHIFTS) {
        if (own.starts_cut) {
            first_run = total_of_cut_run(source, bounds, own, heads, 0u);
        }
    }
    if (RUN_LENGTH > 1u) {
        if (own.last < RUNS) {
            last_run = total_of_cut_run(source, bounds, own, heads, own.last);
        }
    }
    own.last = afresh(own.last, 1u);
    uint runs_with_heads = 0u;
    FOR_EACH_RUN(run) {
        Item total = run == own.last ? last_run : run == 0u ? first_run : nothing();
        if (is_whole(own, run)) {
            uint run_heads = heads_of_run(heads, run);
            total = Item(total_of_whole_run(whole_run(source, own, run), run_heads),
                         run_heads != 0u ? 0u : NO_HEAD);
        }
        offer_run_total(team, run, total.value);
        runs_with_heads |= uint(has_head(total)) << (run % 32u);
    }
    return runs_with_heads;
}

OutputRun finish_run(InputRun run, uint heads, Value before, Value through) {
    OutputRun result;
    Value running = before;
    Value within = identity();
    [[unroll]] for (uint e = 0u; e < RUN_LENGTH; ++e) {
        bool head = SEGMENTED && (heads >> e & 1u) != 0u;
        Value exclusive = head ? identity() : running;
        Value element = element_of(run, e);
        if (REPRODUCIBLE) {
            within = e == 0u ? element : combine(within, element);
            running = combine(before, within);
        } else {
            running = continue_with(running, element, head);
        }
        if (KNOWS_RUN_ENDS && e + 1u == RUN_LENGTH) {
            running = through;
        }
        set_element(result, e, EXCLUSIVE ? exclusive : running);
    }
    return result;
}

void store_runs(Team team, Sequence source, Sequence target, Bounds bounds, OwnRuns own,
                uvec2 heads, Item base) {
    own.first = afresh(own.first, 2u);
    own.last = afresh(own.last, 2u);
    Value before_last = identity();
    FOR_EACH_RUN(run) {
        Value before = before_run(team, base, run);
        if (is_whole(own, run)) {
            Value through =
                both(KNOWS_RUN_ENDS, !EXCLUSIVE) ? through_run(team, base, run) : identity();
            store_run(
                target, own.first, run * own.spacing,
                finish_run(whole_run(source, own, run), heads_of_run(heads, run), before, through));
        }
        before_last = run == own.last ? before : before_last;
    }
    if (SHIFTS) {
        if (own.starts_cut) {
            walk_cut_run(source, target, bounds, own.first, heads_of_run(heads, 0u), base.value,
                         true);
        }
    }
    if (RUN_LENGTH > 1u) {
        if (own.last < RUNS) {
            walk_cut_run(source, target, bounds, own.first + own.last * own.spacing,
                         heads_of_run(heads, own.last), before_last, true);
        }
    }
}

#endif
