// The buffers, scratch and constants of a sort. Its input and output are the keys.
#ifndef UPSWEEP_INTERFACE_SORT_H
#define UPSWEEP_INTERFACE_SORT_H

#include "interface/buffers.h"

UPSWEEP_ROLE(payload_input_role, first_own_role)
UPSWEEP_ROLE(payload_output_role, first_own_role + 1u)

UPSWEEP_NUMBER(digit_bits, 8u)
UPSWEEP_NUMBER(radix, 1u << digit_bits)
UPSWEEP_NUMBER(passes_in_word, 32u / digit_bits)
// Without subgroups, this many threads rank their keys together.
UPSWEEP_NUMBER(threads_in_squad, 32u)

// After the scratch's header, a single pass keeps a ticket counter and a histogram for each pass,
// and then an entry of `radix` words for each tile but the last. Otherwise there is an entry for
// each partition.
UPSWEEP_NUMBER(sort_tickets, scratch_header)
UPSWEEP_NUMBER(sort_histograms, sort_tickets + 64u)

UPSWEEP_NUMBER(digit_mask_shift, 8u)

UPSWEEP_CONSTANTS(SortConstants)
// Keys. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
UPSWEEP_FIELD(pass)
// Of the scatter kernel's tiles, of which partitions are made.
UPSWEEP_FIELD(tile_length)
// The word of the scratch where the entries start.
UPSWEEP_FIELD(first_entry)
// Words of keys that lie before the payload, where the two share a binding.
UPSWEEP_FIELD(payload_input_start)
UPSWEEP_FIELD(payload_output_start)
// For each pass: its lowest bit in the key, and at `digit_mask_shift` its digit's mask.
UPSWEEP_QUADS_FIELD(digits, 2u)
UPSWEEP_END_CONSTANTS

#endif
