// The constants of the kernels that sort long lines, a digit at a time.
#ifndef UPSWEEP_INTERFACE_SORT_H
#define UPSWEEP_INTERFACE_SORT_H

#include "interface/sort_common.h"

UPSWEEP_NUMBER(digit_mask_shift, 8u)

UPSWEEP_CONSTANTS(SortConstants)
// Keys in a row, or else in all. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
UPSWEEP_FIELD(rows)
// Of all lines together. With segments or a GPU count, the most that there can be.
UPSWEEP_FIELD(tiles)
UPSWEEP_FIELD(tile_length)
// The workgroups that count digits.
UPSWEEP_FIELD(partitions)
// The words of the scratch where the table of the tiles' lines, the histograms and the tiles'
// counts start.
UPSWEEP_FIELD(first_line)
UPSWEEP_FIELD(first_histogram)
UPSWEEP_FIELD(first_counts)
UPSWEEP_FIELD(pass)
UPSWEEP_FIELD(by_all_bits)
// Words of keys that lie before the payload, where the two share a slot.
UPSWEEP_FIELD(payload_input_start)
UPSWEEP_FIELD(payload_output_start)
// A move takes the first `kept` elements of each line, or else those that its indices name.
UPSWEEP_FIELD(element_units)
UPSWEEP_FIELD(kept)
UPSWEEP_FIELD(gathers)
// For each pass: its lowest bit in the key, and at `digit_mask_shift` its digit's mask.
UPSWEEP_ARRAY_FIELD(digits, 8)
UPSWEEP_END_CONSTANTS

#endif
