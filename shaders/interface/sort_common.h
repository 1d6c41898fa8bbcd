// What the kernels of sorts have in common.
#ifndef UPSWEEP_INTERFACE_SORT_COMMON_H
#define UPSWEEP_INTERFACE_SORT_COMMON_H

#include "interface/bindings.h"
#include "interface/keys.h"

// Each kernel that has a list says what it holds.
UPSWEEP_BINDING(list_binding, 4u)
UPSWEEP_BINDING(indices_binding, 5u)
UPSWEEP_BINDING(payload_input_binding, 6u)
UPSWEEP_BINDING(payload_output_binding, 7u)

// What is sorted apart.
UPSWEEP_ENUM(Lines)
UPSWEEP_CASE(Lines, one, 0u)
UPSWEEP_CASE(Lines, rows, 1u)
UPSWEEP_CASE(Lines, segments, 2u)
UPSWEEP_END

UPSWEEP_PARAMETERS(SortLineParameters)
UPSWEEP_CHOICE_PARAMETER(UPSWEEP_OWN + 4, lines, LINES, Lines)
// Only the first keys of each sorted line are wanted.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 5, truncates, TRUNCATES)
UPSWEEP_END

// Without subgroups, this many threads rank their keys together, as if they were one.
UPSWEEP_NUMBER(logical_lanes, 32u)

// After its header, the scratch has:
// - a ticket counter for each pass, counters of the long segments and of their tiles, and a
//   flag for wrong offsets;
// - with segments, a bit for each place where one starts or ends, a list of those of medium length,
//   and a table of each tile's line;
// - for a single pass, a histogram for each line and pass;
// - `radix` counts for each tile.
UPSWEEP_NUMBER(sort_tickets, scratch_header)
UPSWEEP_NUMBER(sort_long_lines, sort_tickets + 8u)
UPSWEEP_NUMBER(sort_tiles, sort_long_lines + 1u)
UPSWEEP_NUMBER(sort_offsets_descend, sort_tiles + 1u)
UPSWEEP_NUMBER(sort_heads, sort_tickets + 64u)
// That list has two classes of lengths, one for each tile that may take them. It starts with how
// many lines each has. Entry n has the begin and the size of each class's line n.
UPSWEEP_NUMBER(medium_header, 4u)
UPSWEEP_NUMBER(medium_entry_words, 4u)
UPSWEEP_NUMBER(line_words, 4u)

#endif
