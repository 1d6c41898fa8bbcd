// The long lines of a sort, each of which is cut into partitions of whole tiles.
#ifndef UPSWEEP_OPS_SORT_LINES_GLSL
#define UPSWEEP_OPS_SORT_LINES_GLSL

#include "interface/sort.h"
#include "io/count.glsl"
#include "io/scratch.glsl"

struct Line {
    uint begin;
    uint size;
    uint first_partition;
    uint partitions;
};

uint partition_count() {
    if (LINES != Lines_segments) {
        return constants.partitions;
    }
    return min(scratch_words[offset_of(scratch_binding) + sort_partitions], constants.partitions);
}

#define FOR_EACH_OWN_PARTITION(part)                                                            \
    [[dont_unroll]] for (uint part = gl_WorkGroupID.x, parts = partition_count(); part < parts; \
                         part += gl_NumWorkGroups.x)

Line line_of(const uint part) {
    if (LINES == Lines_one) {
        return Line(0u, live_count(0u, constants.count), 0u, constants.partitions);
    }
    if (LINES == Lines_rows) {
        uint row = part / constants.partitions_in_row;
        return Line(row * constants.count, constants.count, row * constants.partitions_in_row,
                    constants.partitions_in_row);
    }
    uvec4 words =
        load_scratch_quad(offset_of(scratch_binding) + constants.first_line + part * line_words);
    return Line(words.x, words.y, words.z, words.w);
}

// Where a partition begins and ends in its line. The last ones may be empty.
uvec2 bounds_in_line(const Line line, const uint part) {
    uint tiles = divide_up(line.size, constants.tile_length);
    uint each = divide_up(tiles, line.partitions) * constants.tile_length;
    uint begin = min((part - line.first_partition) * each, line.size);
    return uvec2(begin, min(begin + each, line.size));
}

#endif
