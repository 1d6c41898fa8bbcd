// The long lines of a sort. Each is cut into tiles, which are numbered through all lines.
#ifndef UPSWEEP_OPS_SORT_LINES_GLSL
#define UPSWEEP_OPS_SORT_LINES_GLSL

#include "interface/sort.h"
#include "io/count.glsl"
#include "io/scratch.glsl"

struct Line {
    uint begin;
    uint size;
    uint first_tile;
    uint number;
};

struct Tile {
    Line line;
    uint number;
    // Its keys, among those of all lines.
    uint first;
    uint size;
};

// Here and below, `length` is that of a full tile.
uint tile_count(const uint length) {
    if (LINES == Lines_segments) {
        // Lines that overlap would change each other's keys, which their histograms then misplace.
        uint start = offset_of(scratch_binding);
        uint tiles = scratch_words[start + sort_tiles];
        return scratch_words[start + sort_offsets_descend] != 0u ? 0u : tiles;
    }
    return divide_up(live_count(0u, constants.count), length) *
           (LINES == Lines_rows ? constants.rows : 1u);
}

Line line_of(const uint tile, const uint length) {
    if (LINES == Lines_one) {
        return Line(0u, live_count(0u, constants.count), 0u, 0u);
    }
    if (LINES == Lines_rows) {
        uint in_row = divide_up(constants.count, length);
        uint row = tile / in_row;
        return Line(row * constants.count, constants.count, row * in_row, row);
    }
    uvec4 words =
        load_scratch_quad(offset_of(scratch_binding) + constants.first_line + tile * line_words);
    return Line(words.x, words.y, words.z, words.w);
}

Tile tile_at(const uint number, const uint length) {
    Line line = line_of(number, length);
    uint before = (number - line.first_tile) * length;
    return Tile(line, number, line.begin + before, min(line.size - before, length));
}

bool ends_line(const Tile tile) {
    return tile.first + tile.size == tile.line.begin + tile.line.size;
}

// A workgroup that counts digits takes this many consecutive tiles, of whichever lines.
uint partition_tiles(const uint tiles) {
    return max(divide_up(tiles, constants.partitions), 1u);
}

#endif
