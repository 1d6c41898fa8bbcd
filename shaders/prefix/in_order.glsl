// The prefixes of reproducible and monotone sums, which add tiles strictly from left to right.
#ifndef UPSWEEP_PREFIX_IN_ORDER_GLSL
#define UPSWEEP_PREFIX_IN_ORDER_GLSL

#include "collective/vote.glsl"
#include "collective/workgroup_scan.glsl"
#include "prefix/recovery.glsl"
#include "prefix/status.glsl"
#include "quirks.glsl"

#if defined(HAS_ORDERS) && !defined(HAS_COLUMNS)
#define FOLDS_IN_ORDER

SHARED_VALUES(window, (KEEPS_ORDER ? THREADS : 1u))

void share_window(const Value value) {
    barrier();
    put_window(KEEPS_ORDER ? thread_index() : 0u, value);
}

// A barrier must lie between sharing the window and this.
Value fold_window(Value prefix, const uint first, const uint end) {
    uint i = first;
    if (ONE_IF_RUNS_ROLL == 0u) {
        [[dont_unroll]] for (; i + 8u <= end; i += rolled_step(8u)) {
            [[unroll]] for (uint k = 0u; k < 8u; ++k) {
                prefix = combine(prefix, get_window(i + k));
            }
        }
    }
    [[dont_unroll]] for (; i < end; i += rolled_step(1u)) {
        prefix = combine(prefix, get_window(i));
    }
    return prefix;
}

// The first `width` members each bring a tile's aggregate, and the others nothing.
Value fold_aggregates(const Chain chain, const Value prefix, const Item aggregate,
                      const uint width) {
    share_window(aggregate.value);
    uint start = workgroup_max(has_head(aggregate) ? chain.team.member + 1u : 0u);
    return fold_window(start != 0u ? get_window(start - 1u) : prefix, start, width);
}

// The aggregates that an earlier dispatch posted for the tiles below `end`.
Value fold_entries(const Chain chain, Value prefix, const uint end) {
    [[dont_unroll]] for (uint first = 0u; first < end; first += THREADS) {
        uint width = min(THREADS, end - first);
        prefix = fold_aggregates(chain, prefix, poll(chain, first, width).aggregate, width);
    }
    return prefix;
}

// Walks back to a posted prefix, or to the initial value, and then folds forward.
Value look_back_in_order(const Chain chain, const uint tile, const Value initial) {
    uint member = chain.team.member;
    Value prefix = initial;
    uint first = tile - min(WINDOW, tile);
    bool anchored = false;
    uint polls = 0u;
    [[dont_unroll]] while (first < tile) {
        uint width = min(WINDOW, tile - first);
        Status status = poll(chain, first, width);
        share_window(status.has_prefix ? status.prefix : status.aggregate.value);
        uint start = workgroup_max(status.has_prefix ? member + 1u : 0u);
        if (start != 0u) {
            prefix = get_window(start - 1u);
        } else if (!anchored && first != 0u) {
            first -= min(WINDOW, first);
            continue;
        }
        anchored = true;

        uint gap =
            width - workgroup_max(member >= start && !status.has_aggregate ? width - member : 0u);
        prefix = fold_window(prefix, start, gap);
        first += gap;
        polls = gap == 0u ? polls + 1u : 0u;
        if (polls >= (first + 1u == tile ? PATIENCE : LONG_PATIENCE)) {
            Item missing =
                workgroup_reduce(chain.team, share_of_missing_tiles(chain, first, first + 1u));
            prefix = extend(prefix, confirm_recovery(chain, first, missing));
            ++first;
            polls = 0u;
        }
    }
    return prefix;
}
#endif

#endif
