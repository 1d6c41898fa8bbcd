#version 450
#extension GL_GOOGLE_include_directive : require

// The scan. A workgroup takes a tile of THREADS * ITEMS_PER_THREAD items: it loads them, scans
// them, gets the prefix of the tiles before, and stores the results.
//
// A thread's items come in vectors of VECTOR_LENGTH consecutive ones. All are full, but for those
// at the input's two ends. Names in capitals are fixed when the kernel is created, so a kernel
// holds only one side of each branch on them.

#include "collective/tile_scan.glsl"
#include "io/thread_reduce.glsl"
#include "ops/scan/layout.glsl"
#include "ops/scan/partial_vectors.glsl"
#include "ops/scan/results.glsl"
#include "ops/scan/variants.glsl"
#include "ops/scan/vectors.glsl"
#include "prefix/tile_prefix.glsl"

void scan_tile(const uint tile) {
    // 1. Load this thread's vectors into the array `loaded`.
    Vectors own = vectors_in_tile(tile, input_sequence());
    load_vectors(own);
    // Outside the single pass, part of step 3 is done while the loads are in flight.
    find_partition_prefix();

    // 2. Scan the tile. Each thread reduces its vectors, and the workgroup scans their totals.
    PartialVectors partial_totals = reduce_partial_vectors(own);
    own = recomputed_for_totals(own);
    FOR_EACH_VECTOR(v) {
        Value total = partial_total(own, v, partial_totals);
        if (IN_REGISTERS) {
            Value full_total = reduce_vector(loaded[v]);
            total = is_full(own, v) ? full_total : total;
        } else if (is_full(own, v)) {
            total = reduce_vector(full_vector(own, v));
        }
        set_vector_total(v, total);
    }
    TileScan scan = start_tile_scan();
    // Later tiles wait for the aggregate, so it goes out as soon as it is known.
    publish_aggregate(tile, unsegmented(scan.aggregate));
    finish_tile_scan(scan);

    // 3. Get the tile's prefix. In the single pass, that is prefix/look_back.glsl.
    Value tile_prefix = exclusive_tile_prefix(tile, unsegmented(scan.aggregate));
    // What the prefixes of this thread's vectors count from.
    Value base = base_of(scan, tile_prefix);

    // 4. Scan each vector from its prefix, and store the results.
    Sequence target = output_sequence();
    own = recomputed_for_store(own);
    PartialVectors partial_prefixes;
    FOR_EACH_VECTOR(v) {
        Value prefix = exclusive_prefix_of_vector(base, v);
        if (is_full(own, v)) {
            InputVector items = full_vector(own, v);
            Results results;
            Value running = prefix;
            [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
                Value exclusive = running;
                running = combine(running, element_of(items, e));
                if (!EXCLUSIVE && e + 1u == VECTOR_LENGTH) {
                    running = inclusive_prefix_of_vector(base, v, running);
                }
                set_result(results, e, exclusive, running);
            }
            store_results(target, own.first, v * own.spacing, results);
        }
        save_prefix_if_partial(own, v, prefix, partial_prefixes);
    }
    store_partial_vectors(own, target, partial_prefixes);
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
            write_total(inclusive_tile_prefix());
        }
        // There is one turn then, and this shows a compiler that there is no loop.
        if (!SEVERAL_TILES) {
            break;
        }
    }
}
