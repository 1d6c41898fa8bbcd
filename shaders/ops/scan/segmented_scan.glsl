// The scan of a tile in which segments start. It has the steps of scan.comp, and restarts each of
// them at a head.
#ifndef UPSWEEP_OPS_SCAN_SEGMENTED_SCAN_GLSL
#define UPSWEEP_OPS_SCAN_SEGMENTED_SCAN_GLSL

#include "ops/scan/flat_layout.glsl"
#include "ops/scan/partial_vectors.glsl"
#include "ops/scan/results.glsl"
#include "ops/scan/segmented_raking.glsl"
#include "ops/scan/segmented_shuffling.glsl"
#include "ops/scan/segmented_totals.glsl"
#include "prefix/tile_prefix.glsl"

struct SegmentedScan {
    Segmented aggregate;
    // The thread's strip or its subgroup's part, and what precedes that.
    Segmented part;
    Segmented earlier;
};

SegmentedScan start_segmented_scan(const uint with_heads) {
    SegmentedScan scan;
#if SUBGROUPS
    if (SHUFFLES) {
        scan.part =
            REDUCES_FIRST ? reduce_segmented_part(with_heads) : scan_segmented_part(with_heads);
        scan.earlier = upsweep_exclusive_scan(scan.part, scan.aggregate, own_scope());
        return scan;
    }
#endif
    scan.part = rake_segmented_strip(with_heads);
    scan.earlier = upsweep_exclusive_scan(scan.part, scan.aggregate);
    return scan;
}

void finish_segmented_scan(const SegmentedScan scan, const uint with_heads) {
#if SUBGROUPS
    if (SHUFFLES) {
        if (REDUCES_FIRST) {
            scan_segmented_part(with_heads);
        }
        return;
    }
#endif
    share_strip(scan.earlier.value, scan.part.first_head);
    barrier();
}

// What the vectors' prefixes count from, and the first head after that.
Segmented base_of(const SegmentedScan scan, const Value tile_prefix) {
    if (SHUFFLES) {
        return Segmented(inclusive_prefix(tile_prefix, as_aggregate(scan.earlier)),
                         scan.part.first_head);
    }
    return Segmented(tile_prefix, scan.aggregate.first_head);
}

Value exclusive_prefix_of_vector(const Segmented base, const uint v) {
    bool restarts = base.first_head < first_position() + v * position_step();
#if SUBGROUPS
    if (SHUFFLES) {
        return continue_with(base.value, shuffled_before(v), restarts);
    }
#endif
    Value in_tile = continue_with(get_before_strip(strip_place(thread_index(), v)),
                                  get_raked(vector_place(thread_index(), v)), restarts_in_strip(v));
    return continue_with(base.value, in_tile, restarts);
}

Value inclusive_prefix_of_vector(const Segmented base, const uint v, const Value computed) {
#if SUBGROUPS
    if (SHUFFLES) {
        return continue_with(base.value, shuffled[v],
                             base.first_head <= first_position() + v * LANES);
    }
#endif
    return computed;
}

// What the results of a thread's vectors are made of, and where they go.
struct SegmentedStore {
    Vectors own;
    uvec2 heads;
    Segmented base;
    Sequence target;
};

void store_if_full(const SegmentedStore job, const uint v, inout PartialVectors partial_prefixes) {
    Value prefix = exclusive_prefix_of_vector(job.base, v);
    if (is_full(job.own, v)) {
        InputVector items = full_vector(job.own, v);
        uint heads = heads_in_vector(job.heads, v);
        Results results;
        Value running = prefix;
        [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
            bool restarts = is_head(heads, e);
            Value exclusive = restarts ? identity() : running;
            running = continue_with(running, element_of(items, e), restarts);
            if (!EXCLUSIVE && e + 1u == VECTOR_LENGTH) {
                running = inclusive_prefix_of_vector(job.base, v, running);
            }
            set_result(results, e, exclusive, running);
        }
        store_results(job.target, job.own.first, v * job.own.spacing, results);
    }
    save_prefix_if_partial(job.own, v, prefix, partial_prefixes);
}

void store_segmented_vectors(const SegmentedStore job) {
    PartialVectors partial_prefixes;
    FOR_EACH_VECTOR_TOGETHER(store_if_full(job, v, partial_prefixes))
    FOR_EACH_PARTIAL_VECTOR(v, job.own) {
        Value running = saved_prefix(job.own, v, partial_prefixes);
        Bounds bounds = bounds_of_vector(job.own, v);
        [[dont_unroll]] for (uint index = bounds.begin; index < bounds.end; index += rolled(1u)) {
            if (starts_segment(heads_in_vector(job.heads, v), index)) {
                running = identity();
            }
            Value inclusive = combine(running, load_element(job.own.source, index));
            store_result(job.target, index, running, inclusive);
            running = inclusive;
        }
    }
}

void scan_segmented_tile(const uint tile) {
    Vectors own = vectors_in_tile(tile, input_sequence());
    load_vectors(own);
    uvec2 heads = heads_of_vectors(own);
    find_partition_prefix();

    uint with_heads = reduce_segmented_vectors(own, heads);
    SegmentedScan scan = start_segmented_scan(with_heads);
    publish_aggregate(tile, as_aggregate(scan.aggregate));
    finish_segmented_scan(scan, with_heads);

    Value prefix = exclusive_tile_prefix(tile, as_aggregate(scan.aggregate));

    // As with `own`, the compiler then keeps one word of heads, and not each item's bit.
    heads.x = recomputed(heads.x, 2u);
    store_segmented_vectors(
        SegmentedStore(recomputed_for_store(own), heads, base_of(scan, prefix), output_sequence()));
}

#endif
