// The lines of a view, in sets that have one for each column of a workgroup. Every set has its own
// tiles, which pass their prefixes along.
#ifndef UPSWEEP_PREFIX_LINE_SETS_GLSL
#define UPSWEEP_PREFIX_LINE_SETS_GLSL

#include "collective/columns.glsl"
#include "interface/layout.h"
#include "interface/lines.h"

uint line_count;
uint line_set_count;
uint own_line;

// A spare thread, or one past the last line, loads, publishes and stores nothing.
#define HAS_LINE (own_line < line_count && !IS_SPARE)

void divide_into_line_sets(const uint lines) {
    if (WHOLE_VIEW) {
        keep_one_column();
    } else {
        uint shape = constants.tile_shape;
        divide_into_columns(shape >> bands_shift, shape & ((1u << column_threads_shift) - 1u),
                            (shape & ((1u << bands_shift) - 1u)) >> column_threads_shift);
    }
    line_count = lines;
    line_set_count = constants.line_sets;
    own_line = 0u;
}

void enter_line_set(const uint set) {
    own_line = set * column.count + column_number();
}

#endif
