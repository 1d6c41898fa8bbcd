// The totals of a thread's runs, and once their prefixes are known, their results.
#ifndef UPSWEEP_OPS_SCAN_RUN_RESULTS_GLSL
#define UPSWEEP_OPS_SCAN_RUN_RESULTS_GLSL

#include "collective/run_prefix.glsl"
#include "io/output.glsl"
#include "ops/scan/own_runs.glsl"
#include "quirks.glsl"

// Whether the element's head flag is set. The kernel defines it.
bool is_flagged(const uint index);

const bool CUTS_RUNS = either(RUN_LENGTH > 1u, SHIFTS);

// A thread has up to two cut runs, which one rolled loop takes: its first, and the one after its
// whole runs.
#define FOR_EACH_CUT_RUN(run, own)                                                             \
    [[dont_unroll]] for (uint run = own.first_whole != 0u ? 0u : own.end_of_whole; run < RUNS; \
                         run = run < own.first_whole ? own.end_of_whole : RUNS)

// Gives the total of the elements of a run that lie within `bounds`. With `stores`, it also writes
// their results.
Item walk_cut_run(const Sequence source, const Sequence target, const Bounds bounds,
                  const OwnRuns own, const uint run, const RunPrefix prefix, const bool stores) {
    Item total = nothing();
    uint first = own.first + run * own.spacing;
    uint end = min(first + RUN_LENGTH, bounds.end);
    [[dont_unroll]] for (uint index = max(first, bounds.begin); index < end;
                         index += rolled_step(1u)) {
        if (SEGMENTED) {
            if (HEADS == Heads_flags ? is_flagged(index)
                                     : (heads_of_run(own, run) >> (index - first) & 1u) != 0u) {
                total = Item(identity(), 0u);
            }
        }
        Value through = combine(total.value, load_element(source, index));
        if (stores) {
            Value within = EXCLUSIVE ? total.value : through;
            store_element(target, index, has_head(total) ? within : after_prefix(prefix, within));
        }
        total.value = through;
    }
    return total;
}

Item total_of_whole_run(InputRun run, const uint heads) {
    Value total = element_of(run, 0u);
    [[unroll]] for (uint e = 1u; e < RUN_LENGTH; ++e) {
        total = continue_with(total, element_of(run, e), (heads >> e & 1u) != 0u);
    }
    return Item(total, heads != 0u ? 0u : NO_HEAD);
}

// Gives a bit for each run that holds a head.
uint offer_run_totals(const Team team, const Sequence source, const Bounds bounds, OwnRuns own) {
    Item first_run = nothing();
    Item last_run = nothing();
    if (CUTS_RUNS) {
        RunPrefix unused;
        FOR_EACH_CUT_RUN(run, own) {
            Item total = walk_cut_run(source, source, bounds, own, run, unused, false);
            if (run < own.first_whole) {
                first_run = total;
            } else {
                last_run = total;
            }
        }
    }
    own.end_of_whole = afresh(own.end_of_whole, 1u);
    uint runs_with_heads = 0u;
    FOR_EACH_RUN(run) {
        Item total = run == own.end_of_whole ? last_run : run == 0u ? first_run : nothing();
        if (HOLDS) {
            Item whole = total_of_whole_run(held_runs[run], heads_of_run(own, run));
            total = is_whole(own, run) ? whole : total;
        } else if (is_whole(own, run)) {
            total = total_of_whole_run(whole_run(source, own, run), heads_of_run(own, run));
        }
        offer_run_total(team, run, total.value);
        runs_with_heads |= uint(has_head(total)) << (run % 32u);
    }
    return runs_with_heads;
}

OutputRun finish_run(InputRun run, const uint heads, const RunPrefix prefix, const Value through) {
#ifdef HAS_FORMATS
    if (both(NARROW_INPUT, HOLDS)) {
        // Or else compilers keep the widened elements from the totals, each in a register.
        [[unroll]] for (uint i = 0u; i < divide_up(INPUT_RUN_BITS, 32u); ++i) {
            run.words[i] = afresh(run.words[i], 2u);
        }
    }
#endif
    OutputRun result;
    Value running = value_of_prefix(prefix);
    Value within = identity();
    [[unroll]] for (uint e = 0u; e < RUN_LENGTH; ++e) {
        bool head = SEGMENTED && (heads >> e & 1u) != 0u;
        Value exclusive = head ? identity() : running;
        Value element = element_of(run, e);
        if (KEEPS_ORDER) {
            within = e == 0u ? element : continue_with(within, element, head);
            running = (heads & ((2u << e) - 1u)) != 0u ? within : after_prefix(prefix, within);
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

// What the results of a thread's runs are made of, and where they go.
struct Storing {
    Team team;
    Sequence source;
    Sequence target;
    OwnRuns own;
    Item base;
};

// What precedes the two runs that may be cut.
struct CutPrefixes {
    RunPrefix first;
    RunPrefix last;
};

void store_whole_run(const Storing job, const uint run, inout CutPrefixes cut) {
    RunPrefix prefix = prefix_of_run(job.team, job.base, run);
    if (is_whole(job.own, run)) {
        Value through =
            both(KNOWS_RUN_ENDS, !EXCLUSIVE) ? through_run(job.team, job.base, run) : identity();
        store_run(job.target, job.own.first, run * job.own.spacing,
                  finish_run(whole_run(job.source, job.own, run), heads_of_run(job.own, run),
                             prefix, through));
    }
    cut.first = run == 0u ? prefix : cut.first;
    cut.last = run == 0u || run == job.own.end_of_whole ? prefix : cut.last;
}

CutPrefixes store_whole_runs(Storing job) {
    CutPrefixes cut;
#define store_step(run) store_whole_run(job, run, cut)
    STEP_THROUGH_RUNS(store_step)
    return cut;
}

void store_runs(const Team team, const Sequence source, const Sequence target, const Bounds bounds,
                OwnRuns own, const Item base) {
    own.first = afresh(own.first, 2u);
    own.end_of_whole = afresh(own.end_of_whole, 2u);
    CutPrefixes cut = store_whole_runs(Storing(team, source, target, own, base));
    if (CUTS_RUNS) {
        FOR_EACH_CUT_RUN(run, own) {
            walk_cut_run(source, target, bounds, own, run,
                         run < own.first_whole ? cut.first : cut.last, true);
        }
    }
}

#endif
