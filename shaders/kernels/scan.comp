#version 450
#extension GL_GOOGLE_include_directive : require

// The scan of every layout, on every path.

#include "lib/chained_scan.glsl"

OutputRun finish_run(uint row, uint first_head) {
    uint run = run_in_row(row);
    uint heads = heads_in_row(row);
    Value before = continue_with(tile_prefix, before_run(row), SEGMENTED && first_head < run);
    Value exclusive = before;
    OutputRun result;
    [[unroll]] for (uint e = 0u; e < RUN; ++e) {
        Value inclusive;
        if (e + 1u < RUN) {
            bool restarted = (heads & ((2u << e) - 1u)) != 0u;
            inclusive = continue_with(before, run_partials[row * RUN + e], restarted);
        } else {
            inclusive = continue_with(tile_prefix, through_run(row), SEGMENTED && first_head <= run);
        }
        if (is_head(heads, e)) {
            exclusive = identity();
        }
        Value chosen = inclusive;
        if (has_flag(FLAG_EXCLUSIVE)) {
            chosen = exclusive;
        }
        result.values[in_memory_order(e)] = chosen;
        exclusive = inclusive;
    }
    return result;
}

void store_tile(uint tile, uint first_head) {
    if (moves_as_quads((tile + 1u) * TILE, WORDS, FLAG_QUAD_OUTPUT)) {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            store_run_as_quads(first_in_row(tile, row), finish_run(row, first_head));
        }
    } else {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            store_run_as_words(first_in_row(tile, row), finish_run(row, first_head));
        }
    }
}

void main() {
    start_tiles();
    uint turns = tiles_per_workgroup();
    for (uint turn = 0u; turn < turns; ++turn) {
        uint tile = take_tile(turn);
        if (tile >= tile_count()) {
            break;
        }
        Item aggregate = scan_tile_locally(tile, turn);
        link_tile(tile, aggregate);
        store_tile(tile, aggregate.first_head);
    }
}
