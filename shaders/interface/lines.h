// The scans of a view's lines.
#ifndef UPSWEEP_INTERFACE_LINES_H
#define UPSWEEP_INTERFACE_LINES_H

#include "interface/carries.h"
#include "interface/scan_kind.h"
#ifndef __cplusplus
#include "operators/element.glsl"
#endif

// The widest initial value that the constants hold, and the widest that leaves room for radices.
#define UPSWEEP_LINE_INITIAL_WORDS 8
#define UPSWEEP_LINE_RADIX_WORDS 6

UPSWEEP_NUMBER(column_threads_shift, 8u)
UPSWEEP_NUMBER(bands_shift, 20u)

UPSWEEP_CONSTANTS(LinesConstants)
UPSWEEP_FIELD(line_length)
// Units from one element of a line to the next.
UPSWEEP_FIELD(input_step)
UPSWEEP_FIELD(output_step)
// The sets of lines, and the tiles of each.
UPSWEEP_FIELD(line_sets)
UPSWEEP_FIELD(tiles)
// A band's columns, at `column_threads_shift` a column's threads, and at `bands_shift` the bands.
UPSWEEP_FIELD(tile_shape)
UPSWEEP_CHOICE_FIELD(InitialFrom, initial_from)
UPSWEEP_CHOICE_FIELD(TotalIs, total_is)
// The words of their ranges that lie before the first line's.
UPSWEEP_FIELD(initial_start)
UPSWEEP_FIELD(total_start)
// The axes that tell lines apart, or with WHOLE_VIEW the elements of the one line.
UPSWEEP_QUAD_FIELD(extents)
UPSWEEP_QUAD_FIELD(input_steps)
UPSWEEP_QUAD_FIELD(output_steps)
UPSWEEP_INITIAL_FIELD(UPSWEEP_LINE_INITIAL_WORDS)
#if UPSWEEP_VALUE_FITS(UPSWEEP_LINE_RADIX_WORDS)
// Of the innermost axis; see io/view.glsl.
UPSWEEP_FIELD(input_radices)
UPSWEEP_FIELD(output_radices)
#endif
UPSWEEP_END_CONSTANTS

#endif
