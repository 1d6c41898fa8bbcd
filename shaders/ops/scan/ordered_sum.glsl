// The tile of a reproducible or a monotone f32 sum. It has the steps of scan.comp, always rakes,
// and adds in a fixed order. A monotone sum along rows has heads too.
//
// Reproducible: docs/operations.md defines the order. A vector's last result is the next vector's
// prefix, so that inclusive and exclusive results have the same bits.
//
// Monotone: the additions nest (Sklansky's order). Each part's prefix is the very last result of
// the part before, and is added to a monotone scan of the part. So the levels of a prefix stay
// apart.
#ifndef UPSWEEP_OPS_SCAN_ORDERED_SUM_GLSL
#define UPSWEEP_OPS_SCAN_ORDERED_SUM_GLSL

#include "ops/scan/layout.glsl"
#include "ops/scan/results.glsl"
#include "ops/scan/segmented_raking.glsl"
#include "ops/scan/segmented_totals.glsl"
#include "prefix/in_order.glsl"

// All that precedes a vector. A reproducible sum has all of it in the first field.
struct NestedPrefix {
    Value in_strip;
    // A group is FAN_IN strips.
    Value in_group;
    Value in_tile;
    Value before_tile;
};

// `within` covers items from the vector's start.
Value after_prefix(const NestedPrefix prefix, const Value within) {
    Value sum = combine(prefix.in_strip, within);
    return MONOTONE
               ? combine(prefix.before_tile, combine(prefix.in_tile, combine(prefix.in_group, sum)))
               : sum;
}

// For each strip, the groups before its own.
SHARED_VALUES(before_group, (MONOTONE ? RAKING_THREADS + 1u : 1u))

// Gives the tile's aggregate, and shares what precedes each strip. A barrier must follow.
Segmented scan_strips_in_order(const Segmented strip) {
    Segmented aggregate;
    if (MONOTONE) {
        // The second scan runs down the groups, whose threads all know their group's total.
        Segmented group;
        Segmented in_group = upsweep_exclusive_scan(
            strip, group, scope_of(column_spacing_bits(), min(thread_count(), FAN_IN)));
        Segmented in_tile =
            upsweep_exclusive_scan(group, aggregate,
                                   scope_of(column_spacing_bits() + uint(findLSB(FAN_IN)),
                                            divide_up(thread_count(), FAN_IN)));
        share_strip(in_group.value, strip.first_head);
        put_before_group(thread_index(),
                         in_group.first_head != NO_HEAD ? identity() : in_tile.value);
    } else {
        share_strip(upsweep_exclusive_scan(strip, aggregate).value, NO_HEAD);
        if (thread_index() == 0u) {
            // One more strip starts where the tile ends.
            put_before_strip(THREADS, aggregate.value);
            put_raked(raked_place(VECTORS_PER_THREAD * THREADS, THREADS), identity());
        }
    }
    return aggregate;
}

// `tile` has the tile's prefix, and its first head.
NestedPrefix nested_prefix(const Segmented tile, const uint v) {
    uint thread = thread_rank();
    if (!MONOTONE) {
        return NestedPrefix(combine(tile.value, raked_before(thread, v)), 0u, 0u, 0u);
    }
    NestedPrefix prefix =
        NestedPrefix(get_raked(vector_place(thread, v)), get_before_strip(strip_place(thread, v)),
                     get_before_group(strip_place(thread, v)), tile.value);
    bool restarts = restarts_in_strip(v);
    prefix.in_group = restarts ? 0u : prefix.in_group;
    prefix.in_tile = restarts ? 0u : prefix.in_tile;
    prefix.before_tile = tile.first_head < thread + v * thread_count() ? 0u : prefix.before_tile;
    return prefix;
}

Results sum_full_vector(InputVector items, const uint heads, const Segmented tile, const uint v,
                        const NestedPrefix prefix) {
    Results results;
    Value running = MONOTONE ? after_prefix(prefix, identity()) : prefix.in_strip;
    Value within = identity();
    [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
        bool restarts = is_head(heads, e);
        Value exclusive = restarts ? identity() : running;
        Value item = element_of(items, e);
        within = e == 0u ? item : continue_with(within, item, restarts);
        running = (heads & ((2u << e) - 1u)) != 0u ? within : after_prefix(prefix, within);
        if (BOTH(REPRODUCIBLE, !EXCLUSIVE) && e + 1u == VECTOR_LENGTH) {
            // After the last thread comes the first one's next vector.
            running = combine(tile.value, raked_before(thread_index() + 1u, v));
        }
        set_result(results, e, exclusive, running);
    }
    return results;
}

void store_partial_sums(const Vectors own, const uint v, const uint heads, const Sequence target,
                        const NestedPrefix prefix) {
    Aggregate within = unsegmented(identity());
    Bounds bounds = bounds_of_vector(own, v);
    [[dont_unroll]] for (uint index = bounds.begin; index < bounds.end; index += rolled(1u)) {
        if (starts_segment(heads, index)) {
            within = Aggregate(identity(), true);
        }
        Value inclusive = combine(within.value, load_element(own.source, index));
        store_result(target, index,
                     within.restarts ? within.value : after_prefix(prefix, within.value),
                     within.restarts ? inclusive : after_prefix(prefix, inclusive));
        within.value = inclusive;
    }
}

void store_sums(const Vectors own, const uvec2 heads, const Sequence target, const Segmented tile) {
    FOR_EACH_VECTOR(v) {
        NestedPrefix prefix = nested_prefix(tile, v);
        if (is_full(own, v)) {
            store_results(
                target, own.first, v * own.spacing,
                sum_full_vector(full_vector(own, v), heads_in_vector(heads, v), tile, v, prefix));
        }
    }
    FOR_EACH_PARTIAL_VECTOR(v, own) {
        store_partial_sums(own, v, heads_in_vector(heads, v), target, nested_prefix(tile, v));
    }
}

void sum_tile_in_order(const uint tile) {
    Vectors own = vectors_in_tile(tile, input_sequence());
    load_vectors(own);
    uvec2 heads = heads_of_vectors(own);
    find_partition_prefix_in_order(tile);

    Segmented aggregate =
        scan_strips_in_order(rake_segmented_strip(reduce_segmented_vectors(own, heads)));
    publish_aggregate(tile, as_aggregate(aggregate));
    barrier();

    Value prefix = exclusive_tile_prefix_in_order(tile, as_aggregate(aggregate));

    store_sums(recomputed_for_store(own), heads, output_sequence(),
               Segmented(prefix, aggregate.first_head));
}

#endif
