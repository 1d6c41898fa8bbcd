// How the input is cut into tiles, and which of them a workgroup takes.
#ifndef UPSWEEP_PREFIX_TILES_GLSL
#define UPSWEEP_PREFIX_TILES_GLSL

#include "collective/threads.glsl"
#include "interface/path.h"
#include "io/sequence.glsl"
#include "prefix/ticket.glsl"

// The indices of the input's elements. The first tile starts at index 0.
Bounds input_bounds;

#ifdef HAS_COLUMNS
#include "prefix/line_sets.glsl"
#else
// The input is one line. In a module with HAS_COLUMNS, each column of a tile has its own.
#define HAS_LINE true
const uint line_count = 1u;
const uint line_set_count = 1u;
const uint own_line = 0u;

void enter_line_set(const uint set) {}
#endif

uint tile_length() {
    return thread_count() * ITEMS_PER_THREAD;
}

// An empty input has one tile, which writes the total.
uint tile_count() {
#ifdef HAS_COLUMNS
    return constants.tiles;
#else
    return max(divide_up(input_bounds.end, TILE_ITEMS), 1u);
#endif
}

Bounds bounds_of_tiles(const uint first, const uint end) {
    uint last = min(end * tile_length(), input_bounds.end);
    return Bounds(min(max(first * tile_length(), input_bounds.begin), last), last);
}

// Outside the single pass, each workgroup has a partition of this many consecutive tiles.
uint partition_tiles() {
    if (PASS == Pass_one_workgroup) {
        return tile_count();
    }
    return divide_up(tile_count(), max(gl_NumWorkGroups.x / line_set_count, 1u));
}

uint tiles_per_workgroup() {
    if (!SEVERAL_TILES) {
        return 1u;
    }
    return SINGLE_PASS ? divide_up(tile_count() * line_set_count, gl_NumWorkGroups.x)
                       : partition_tiles();
}

// The tile that the workgroup takes at this turn: `tile_count` or more when none is left.
uint tile_at(const uint turn) {
    uint number = workgroup_number();
    if (TICKETS) {
        number = draw_ticket(offset_of(scratch_binding) + scratch_ticket);
    }
    if (PASS == Pass_one_workgroup) {
        enter_line_set(number);
        return turn;
    }
    uint along = number / line_set_count;
    enter_line_set(number - along * line_set_count);
    return SINGLE_PASS ? along : along * tiles_per_workgroup() + turn;
}

#endif
