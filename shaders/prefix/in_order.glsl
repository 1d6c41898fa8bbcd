// The prefixes of reproducible and monotone sums, which add tiles strictly from left to right.
// The last three functions take the places of their namesakes in multi_pass.glsl and
// tile_prefix.glsl. They know no columns, so a view's ordered sums take only the path of one
// workgroup.
#ifndef UPSWEEP_PREFIX_IN_ORDER_GLSL
#define UPSWEEP_PREFIX_IN_ORDER_GLSL

#include "prefix/tile_prefix.glsl"

SHARED_VALUES(window, (KEEPS_ORDER ? THREADS : 1u))

void share_window(const Value value) {
    barrier();
    put_window(thread_index(), value);
}

// A barrier must lie between sharing the window and this.
Value fold_window(Value prefix, const uint first, const uint end) {
    uint i = first;
    if (ONE_IF_VECTORS_ROLL == 0u) {
        [[dont_unroll]] for (; i + 8u <= end; i += rolled(8u)) {
            [[unroll]] for (uint k = 0u; k < 8u; ++k) {
                prefix = combine(prefix, get_window(i + k));
            }
        }
    }
    [[dont_unroll]] for (; i < end; i += rolled(1u)) {
        prefix = combine(prefix, get_window(i));
    }
    return prefix;
}

// The first `width` threads each bring a tile's aggregate, and the others an empty one.
Value fold_aggregates(const Value prefix, const Aggregate aggregate, const uint width) {
    share_window(aggregate.value);
    uint start = workgroup_max(aggregate.restarts ? thread_index() + 1u : 0u);
    return fold_window(start != 0u ? get_window(start - 1u) : prefix, start, width);
}

// Walks back to an inclusive prefix, or to the initial value, and then folds forward.
Value look_back_in_order(const uint tile) {
    uint thread = thread_index();
    Value prefix = initial_value();
    uint first = tile - min(WINDOW, tile);
    bool anchored = false;
    uint polls = 0u;
    [[dont_unroll]] while (first < tile) {
        uint width = min(WINDOW, tile - first);
        TileStatus status = poll(first, width);
        share_window(status.has_prefix ? status.prefix : status.aggregate.value);
        uint start = workgroup_max(status.has_prefix ? thread + 1u : 0u);
        if (start != 0u) {
            prefix = get_window(start - 1u);
        } else if (!anchored && first != 0u) {
            first -= min(WINDOW, first);
            continue;
        }
        anchored = true;

        uint gap =
            width - workgroup_max(thread >= start && !status.has_aggregate ? width - thread : 0u);
        prefix = fold_window(prefix, start, gap);
        first += gap;
        polls = gap == 0u ? polls + 1u : 0u;
        if (polls >= (first + 1u == tile ? MAX_POLLS : DISTANT_POLLS)) {
            Aggregate silent = finish_fallback(first, reduce_across_threads(fall_back(first)));
            prefix = inclusive_prefix(prefix, silent);
            ++first;
            polls = 0u;
        }
    }
    return prefix;
}

// The order of the additions knows tiles but no partitions, so each tile gets a status.
void reduce_partition_in_order() {
    uint first = tile_at(0u);
    uint end = min(first + partition_tiles(), tile_count());
    [[dont_unroll]] for (uint tile = first; tile < end; ++tile) {
        publish(tile, AGGREGATE,
                reduce_across_threads(reduce_input(bounds_of_tiles(tile, tile + 1u))));
    }
}

void find_partition_prefix_in_order(const uint tile) {
    if (!SINGLE_PASS) {
        if (is_first_tile) {
            running_prefix = initial_value();
            if (PASS == Pass_multi_pass_scan) {
                [[dont_unroll]] for (uint first = 0u; first < tile; first += THREADS) {
                    uint width = min(THREADS, tile - first);
                    running_prefix =
                        fold_aggregates(running_prefix, poll(first, width).aggregate, width);
                }
            }
        }
    }
}

Value exclusive_tile_prefix_in_order(const uint tile, const Aggregate aggregate) {
    Value prefix = running_prefix;
    if (SINGLE_PASS) {
        prefix = look_back_in_order(tile);
        publish_inclusive_prefix(tile, prefix, aggregate);
    } else if (STATELESS) {
        if (tile_count() > 1u) {
            prefix = fold_aggregates(prefix, gather_aggregates(tile, aggregate), tile);
        }
    }
    running_prefix = inclusive_prefix(prefix, aggregate);
    return prefix;
}

#endif
