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

// The scratch of a single pass has, after its header, a ticket counter and a histogram for each
// pass, and then `radix` counts for each tile but the last.
UPSWEEP_NUMBER(sort_tickets, scratch_header)
UPSWEEP_NUMBER(sort_histograms, sort_tickets + 64u)

// That of the multi-pass path has `radix` counts for each partition. Before those, a sort of
// segments counts its partitions, has a bit for each place where a segment starts or ends, and a
// table of each partition's line.
UPSWEEP_NUMBER(sort_partitions, scratch_header)
UPSWEEP_NUMBER(sort_heads, sort_partitions + 4u)
UPSWEEP_NUMBER(line_words, 4u)

#endif
