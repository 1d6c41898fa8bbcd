// A thread's share of a reduction of input that no workgroup holds.
#ifndef UPSWEEP_COLLECTIVE_SHARE_GLSL
#define UPSWEEP_COLLECTIVE_SHARE_GLSL

#include "io/input.glsl"
#include "quirks.glsl"

// Threads may then take runs in the order that coalesces, not in the elements' own.
const bool ANY_ORDER = both(COMMUTATIVE, !KEEPS_ORDER);

// Runs that a thread has in flight. Beside a tile of its own it has few registers to spare, and its
// code there is rarely run.
const bool ONLY_REDUCES = either(PASS == Pass_partition_totals, PASS == Pass_serial);
const uint BATCH = ONE_IF_RUNS_ROLL != 0u ? 1u : ONLY_REDUCES ? RUNS : RUNS >= 16u ? RUNS / 4u : 1u;

Value reduce_elements(const Sequence source, const uint first, const uint end) {
    Value total = identity();
    [[dont_unroll]] for (uint index = first; index < end; index += rolled_step(1u)) {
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
Value reduce_whole_runs(const Sequence source, uint first, const uint step, const uint end,
                        Value total) {
    if (BATCH > 1u) {
        // Loads under a condition would spill, so the last batch may repeat its first run.
        [[dont_unroll]] for (; first < end && (!INPUT_FILLS_BLOCKS || has_input_blocks(source));
                             first += rolled_step(BATCH * step)) {
            InputRun runs[BATCH];
            [[unroll]] for (uint i = 0u; i < BATCH; ++i) {
                uint further = i * step < end - first ? i * step : 0u;
                runs[i] = INPUT_FILLS_BLOCKS ? load_blocks(source, first, further)
                                             : load_items(source, first, further);
            }
            [[unroll]] for (uint i = 0u; i < BATCH; ++i) {
                Value through = combine(total, reduce_run(runs[i]));
                total = i * step < end - first ? through : total;
            }
        }
    }
    if (either(BATCH == 1u, INPUT_FILLS_BLOCKS)) {
        [[dont_unroll]] for (; first < end; first += rolled_step(step)) {
            total = combine(total, reduce_run(BATCH == 1u ? load_run(source, first, 0u)
                                                          : load_items(source, first, 0u)));
        }
    }
    return total;
}

const bool CUTS_FIRST_RUN = both(RUN_LENGTH > 1u, either(SHIFTS, SEGMENTED));

// The shares of all `members`, combined in their order, give the elements within `bounds` from the
// index `first` on. Up to a tile's length, a share is a strip, and so a sum that keeps its order
// gets the same bits as the tile's owner.
Value reduce_share_from(const uint first, const Sequence source, Bounds bounds, const uint member,
                        const uint members) {
    if (ANY_ORDER) {
        bounds.begin = first;
    } else {
        uint base = bounds.begin / RUN_LENGTH * RUN_LENGTH;
        uint each = max(divide_up(bounds.end - base, RUN_LENGTH * members), RUNS) * RUN_LENGTH;
        bounds = Bounds(clamp(base + member * each, first, bounds.end),
                        clamp(base + (member + 1u) * each, first, bounds.end));
    }
    uint whole_begin = min(divide_up(bounds.begin, RUN_LENGTH) * RUN_LENGTH, bounds.end);
    uint whole_end = max(bounds.end / RUN_LENGTH * RUN_LENGTH, whole_begin);
    bool takes_cut_runs = !ANY_ORDER || member == 0u;
    Value total = identity();
    if (CUTS_FIRST_RUN) {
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

#define reduce_share(source, bounds, member, members) \
    reduce_share_from((bounds).begin, source, bounds, member, members)

#endif
