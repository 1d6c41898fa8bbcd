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

// A thread past the last line loads, publishes and stores nothing.
#define HAS_LINE (own_line < line_count)

// The view has `outer` places on all its axes but the innermost.
void divide_into_line_sets(const uint lines, const uint outer) {
    line_count = lines;
    line_set_count = ((constants.inner_columns * outer - 1u) >> column.count_bits) + 1u;
    own_line = 0u;
}

void enter_line_set(const uint set) {
    own_line = (set << column.count_bits) + column_number();
    if (!WHOLE_VIEW && constants.inner_columns != constants.extents.x) {
        // The innermost axis is narrower than a band, and each place of the others has its own.
        own_line = column.in_band < constants.extents.x
                       ? (own_line >> column.band_bits) * constants.extents.x + column.in_band
                       : line_count;
    }
}

#endif
