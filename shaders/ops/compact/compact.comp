#version 450
#extension GL_GOOGLE_include_directive : require

// A compaction is a scan of how many elements are kept. A module with subgroups takes its steps
// from by_ballots.glsl, and the other from by_staging.glsl.

#include "interface/compact.h"
#include "io/carry.glsl"
#include "io/count.glsl"
#include "io/thread_reduce.glsl"
#include "ops/compact/by_ballots.glsl"
#include "ops/compact/by_staging.glsl"
#include "prefix/tile_prefix.glsl"

Value initial_value() {
    return load_initial(constants.initial_from, 0u, uint[WORDS](0u));
}

Aggregate reduce_input(const Bounds bounds) {
    if (TESTS_WORDS) {
        return Aggregate(
            thread_reduce(tested_words(), bounds, bounds.begin, thread_index(), THREADS), false);
    }
    uint kept = 0u;
    [[dont_unroll]] for (uint index = bounds.begin + thread_index(); index < bounds.end;
                         index += TESTS_AT_ONCE * THREADS) {
        kept += uint(bitCount(test_several(index, THREADS, bounds.end)));
    }
    return unsegmented(kept);
}

void compact_tile(const uint tile) {
    load_tested(tile, input_bounds.end);
    find_partition_prefix();
    Kept kept = count_kept(tile, input_bounds.end);
    publish_aggregate(tile, unsegmented(kept.count));
    gather_kept(tile, input_bounds.end, kept);
    uint kept_before = exclusive_tile_prefix(tile, unsegmented(kept.count));
    store_kept(recomputed(tile, 2u), kept, kept_before);
}

void write_total(const uint kept) {
    if (FINDS_KEYS) {
        // The indices of new keys are followed by the number of keys. A later dispatch that has
        // keys replaces it.
        bool is_past_the_keys = input_bounds.end == 0u && constants.counted_before != 0u;
        store_index(thread_index() == 0u && !is_past_the_keys, kept,
                    constants.counted_before + input_bounds.end);
    }
    if (constants.total_is != TotalIs_unwanted) {
        wait_before_total(constants.initial_from == InitialFrom_total);
        if (thread_index() == 0u) {
            store_total(constants.total_is, 0u, kept);
        }
    }
}

uint element_count() {
    if (GPU_COUNT) {
        if (constants.total_replaces_count != 0u) {
            return clamped_count(total_words[offset_of(total_binding)], constants.counted_before,
                                 constants.count);
        }
    }
    return live_count(constants.counted_before, constants.count);
}

void main() {
    start_tiles(Bounds(0u, element_count()));
    if (PASS == Pass_multi_pass_reduce) {
        reduce_partition();
        return;
    }
    uint turns = tiles_per_workgroup();
    for (uint turn = 0u; turn < turns; ++turn) {
        uint tile = take_tile(turn);
        if (tile >= tile_count()) {
            break;
        }
        compact_tile(tile);
        if (tile + 1u == tile_count()) {
            write_total(inclusive_tile_prefix());
        }
        // There is one turn then, and this shows a compiler that there is no loop.
        if (!SEVERAL_TILES) {
            break;
        }
    }
}
