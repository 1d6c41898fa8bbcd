// The two kernels that sort short lines in shared memory.
#ifndef UPSWEEP_INTERFACE_SORT_MERGE_H
#define UPSWEEP_INTERFACE_SORT_MERGE_H

#include "interface/sort_common.h"

// What the kernel's list holds.
UPSWEEP_ENUM(ListOf)
UPSWEEP_CASE(ListOf, nothing, 0u)
// The segments' offsets, for a single workgroup.
UPSWEEP_CASE(ListOf, offsets, 1u)
// A bit for each place where a segment starts or ends.
UPSWEEP_CASE(ListOf, heads, 2u)
// For each row, the ascending indices of the keys to sort.
UPSWEEP_CASE(ListOf, candidates, 3u)
// The segments that are too long to be merged; see sort_common.h.
UPSWEEP_CASE(ListOf, medium_lines, 4u)
UPSWEEP_END

UPSWEEP_PARAMETERS(MergeParameters)
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 6, payload_words, PAYLOAD_WORDS, 0u)
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 7, gives_indices, GIVES_INDICES)
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 8, gives_keys, GIVES_KEYS)
UPSWEEP_END

// A workgroup takes the segments that start in a span of this many eighths of a tile. They usually
// fill two tiles.
UPSWEEP_NUMBER(eighths_in_span, 15u)

UPSWEEP_CONSTANTS(MergeConstants)
// Keys to sort in a row, or else in all. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
// Rows or segments. With a GPU count, the most segments that there can be.
UPSWEEP_FIELD(lines)
UPSWEEP_CHOICE_FIELD(ListOf, list_of)
// Of the medium lines to take: 0 or 1.
UPSWEEP_FIELD(medium_class)
// The bits of a key's words that order it.
UPSWEEP_FIELD(low_mask)
UPSWEEP_FIELD(high_mask)
UPSWEEP_FIELD(has_output)
// An input that its output replaces is read through the output's binding.
UPSWEEP_FIELD(keys_in_place)
UPSWEEP_FIELD(payload_in_place)
// For top k: the keys in a row of the input, and in a row of the output.
UPSWEEP_FIELD(row_length)
UPSWEEP_FIELD(kept)
UPSWEEP_END_CONSTANTS

#endif
