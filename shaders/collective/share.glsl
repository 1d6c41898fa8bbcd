// A thread's share of a reduction of input that no workgroup holds.
#ifndef UPSWEEP_COLLECTIVE_SHARE_GLSL
#define UPSWEEP_COLLECTIVE_SHARE_GLSL

#include "io/input.glsl"
#include "quirks.glsl"

// Threads may then take runs in the order that coalesces, not in the elements' own.
const bool ANY_ORDER = both(COMMUTATIVE, !REPRODUCIBLE);

// Runs that a thread has in flight. Beside a tile of its own it has few registers to spare, and its
// code there is rarely run.
const bool ONLY_REDUCES = either(PASS == Pass_partition_totals, PASS == Pass_serial);
const uint BATCH = ONE_IF_RUNS_ROLL != 0u ? 1u : ONLY_REDUCES ? RUNS : RUNS >= 16u ? RUNS / 4u : 1u;

Value reduce_elements(Sequence source, uint first, uint end) {
    Value total = identity();
    [[dont_unroll]] for (uint index = first; index < end; ++index) {
        total = combine(total, load_element(source, index));
    }
    return total;
}

Value reduce_run(InputRun run) {
    Value total = element_of(run, 0u);
    [[unroll]] for (uint e = 1u; e < RUN_LENGTH; ++e) {
        total = combine(total, element_of(run, e));
    }
    return total;
}

// The whole runs at `first`, `first + step` and so on, after `total`.
Value reduce_whole_runs(Sequence source, uint first, uint step, uint end, Value total) {
    if (BATCH > 1u) {
        [[dont_unroll]] for (; first < end && (!INPUT_FILLS_QUADS || is_aligned(source));
                             first += BATCH * step) {
            InputRun runs[BATCH];
            [[unroll]] for (uint i = 0u; i < BATCH; ++i) {
                if (i * step < end - first) {
                    runs[i] = INPUT_FILLS_QUADS ? load_quads(source, first, i * step)
                                                : load_words(source, first, i * step);
                }
            }
            [[unroll]] for (uint i = 0u; i < BATCH; ++i) {
                if (i * step < end - first) {
                    total = combine(total, reduce_run(runs[i]));
                }
            }
        }
    }
    if (either(BATCH == 1u, INPUT_FILLS_QUADS)) {
        [[dont_unroll]] for (; first < end; first += step) {
            total = combine(total, reduce_run(BATCH == 1u ? load_run(source, first, 0u)
                                                          : load_words(source, first, 0u)));
        }
    }
    return total;
}

// The shares of all `members`, combined in their order, give the elements within `bounds`. Up to a
// tile's length, a share is a strip, and so a reproducible tile gets the same bits as its owner's.
Value reduce_share(Sequence source, Bounds bounds, uint member, uint members) {
    if (!ANY_ORDER) {
        uint base = bounds.begin / RUN_LENGTH * RUN_LENGTH;
        uint each = max(divide_up(bounds.end - base, RUN_LENGTH * members), RUNS) * RUN_LENGTH;
        bounds = Bounds(clamp(base + member * each, bounds.begin, bounds.end),
                        min(base + (member + 1u) * each, bounds.end));
    }
    uint whole_begin = min(divide_up(bounds.begin, RUN_LENGTH) * RUN_LENGTH, bounds.end);
    uint whole_end = max(bounds.end / RUN_LENGTH * RUN_LENGTH, whole_begin);
    bool takes_cut_runs = !ANY_ORDER || member == 0u;
    Value total = identity();
    if (both(RUN_LENGTH > 1u, either(SHIFTS, SEGMENTED))) {
        total = reduce_elements(source, bounds.begin, takes_cut_runs ? whole_begin : 0u);
    }
    total = reduce_whole_runs(source, whole_begin + (ANY_ORDER ? member * RUN_LENGTH : 0u),
                              ANY_ORDER ? members * RUN_LENGTH : RUN_LENGTH, whole_end, total);
    if (RUN_LENGTH > 1u) {
        if (takes_cut_runs && whole_end < bounds.end) {
            total = combine(total, reduce_elements(source, whole_end, bounds.end));
        }
    }
    return total;
}

#endif
