// The buffers and scratch of sorts and of top k. Their input and output are the keys.
#ifndef UPSWEEP_INTERFACE_SORT_BUFFERS_H
#define UPSWEEP_INTERFACE_SORT_BUFFERS_H

#include "interface/buffers.h"

// They have neither an initial value nor a total.
UPSWEEP_ROLE(list_role, initial_role)
UPSWEEP_ROLE(indices_role, total_role)
UPSWEEP_ROLE(payload_input_role, first_own_role)
UPSWEEP_ROLE(payload_output_role, first_own_role + 1u)

UPSWEEP_NUMBER(digit_bits, 8u)
UPSWEEP_NUMBER(radix, 1u << digit_bits)
UPSWEEP_NUMBER(passes_in_word, 32u / digit_bits)

// After the scratch's header, a single pass keeps a ticket counter and a histogram for each pass,
// and then an entry of `radix` words for each tile but the last. Otherwise there is an entry for
// each partition.
UPSWEEP_NUMBER(sort_tickets, scratch_header)
UPSWEEP_NUMBER(sort_histograms, sort_tickets + 64u)

// Before the entries, a sort of segments counts its partitions, has a bit for each place where a
// segment may start or end, and a table of each partition's line.
UPSWEEP_NUMBER(sort_partitions, scratch_header)
UPSWEEP_NUMBER(sort_heads, sort_partitions + 4u)
UPSWEEP_NUMBER(line_words, 4u)

#endif
