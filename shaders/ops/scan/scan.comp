#version 450
#extension GL_GOOGLE_include_directive : require

// The scan. A workgroup takes a tile of THREADS * ITEMS_PER_THREAD items: it loads them, scans
// them, gets the prefix of the tiles before, and stores the results. `scan_tile` has those steps.
//
// A thread's items come in vectors of VECTOR_LENGTH consecutive ones. Names in capitals are fixed
// when the kernel is created, so a kernel holds only one side of each branch on them.

#include "collective/tile_scan.glsl"
#include "io/output.glsl"
#include "io/thread_reduce.glsl"
#include "ops/scan/layout.glsl"
#include "ops/scan/variants.glsl"
#include "ops/scan/vectors.glsl"
#include "prefix/tile_prefix.glsl"

// Gives the workgroup's scan the total of each of this thread's vectors.
void reduce_vectors(Vectors own) {
    Value first_total = identity();
    Value last_total = identity();
    FOR_EACH_PARTIAL_VECTOR(v, own) {
        Value total = reduce_elements(own.source, bounds_of_vector(own, v));
        if (v < own.first_full) {
            first_total = total;
        } else {
            last_total = total;
        }
    }
    own.end_of_full = recomputed(own.end_of_full, 1u);
    FOR_EACH_VECTOR(v) {
        Value total = v == own.end_of_full ? last_total : v == 0u ? first_total : identity();
        if (IN_REGISTERS) {
            Value of_full = reduce_vector(loaded[v]);
            total = is_full(own, v) ? of_full : total;
        } else if (is_full(own, v)) {
            total = reduce_vector(full_vector(own, v));
        }
        offer_total(v, total);
    }
}

// `running` is all that precedes the vector.
void store_full_vector(const Vectors own, const uint v, const Sequence target, const Value base,
                       Value running) {
    InputVector items = full_vector(own, v);
    OutputVector results;
    [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
        Value exclusive = running;
        running = combine(running, element_of(items, e));
        if (!EXCLUSIVE && e + 1u == VECTOR_LENGTH) {
            running = through_vector(base, v, running);
        }
        set_element(results, e, EXCLUSIVE ? exclusive : running);
    }
    store_vector(target, own.first, v * own.spacing, results);
}

void store_partial_vector(const Vectors own, const uint v, const Sequence target, Value running) {
    Bounds bounds = bounds_of_vector(own, v);
    [[dont_unroll]] for (uint index = bounds.begin; index < bounds.end; index += rolled(1u)) {
        Value inclusive = combine(running, load_element(own.source, index));
        store_element(target, index, EXCLUSIVE ? running : inclusive);
        running = inclusive;
    }
}

// Scans each of this thread's vectors from its prefix, and stores the results.
void store_vectors(const Vectors own, const Sequence target, const Value base) {
    // `before_vector` is a call of all threads, so the partial vectors' prefixes are kept for
    // later.
    Value first_prefix;
    Value last_prefix;
    FOR_EACH_VECTOR(v) {
        Value prefix = before_vector(base, v);
        if (is_full(own, v)) {
            store_full_vector(own, v, target, base, prefix);
        }
        first_prefix = v == 0u ? prefix : first_prefix;
        last_prefix = v == 0u || v == own.end_of_full ? prefix : last_prefix;
    }
    FOR_EACH_PARTIAL_VECTOR(v, own) {
        store_partial_vector(own, v, target, v < own.first_full ? first_prefix : last_prefix);
    }
}

void scan_tile(const uint tile) {
    // Load.
    Vectors own = vectors_in_tile(tile, input_sequence());
    load_vectors(own);
    prefetch_prefix();

    // Scan the tile. Its aggregate is published halfway, since later tiles wait for it.
    reduce_vectors(own);
    TileScan scan = start_tile_scan();
    Aggregate aggregate = Aggregate(scan.aggregate, false);
    publish_aggregate(tile, aggregate);
    finish_tile_scan(scan);

    // Get the prefix. In the single pass, that is prefix/look_back.glsl.
    Value prefix = exclusive_tile_prefix(tile, aggregate);

    // Store.
    store_vectors(for_storing(own), output_sequence(), base_of(scan, prefix));
}

void main() {
    start_tiles(find_input());
    if (PASS == Pass_multi_pass_reduce) {
        reduce_partition_of_any_scan();
        return;
    }
    uint turns = tiles_per_workgroup();
    for (uint turn = 0u; turn < turns; ++turn) {
        uint tile = take_tile(turn);
        if (tile >= tile_count()) {
            break;
        }
        if (IS_VARIANT) {
            scan_tile_of_variant(tile);
        } else {
            scan_tile(tile);
        }
        if (tile + 1u == tile_count()) {
            write_total(running_prefix);
        }
        if (!SEVERAL_TILES) {
            break;
        }
    }
}
