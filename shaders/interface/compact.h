// A compaction. Its input is what is tested: the elements, or their flags. Its initial value and
// its total count kept elements.
#ifndef UPSWEEP_INTERFACE_COMPACT_H
#define UPSWEEP_INTERFACE_COMPACT_H

#include "interface/carries.h"
#include "interface/scalar.h"
#include "interface/workgroup.h"

UPSWEEP_BINDING(elements_binding, 6u)
UPSWEEP_BINDING(kept_indices_binding, 7u)

// What is asked of each item of the input.
UPSWEEP_ENUM(Predicate)
UPSWEEP_CASE(Predicate, flag, 0u)
UPSWEEP_CASE(Predicate, equal, 1u)
UPSWEEP_CASE(Predicate, not_equal, 2u)
UPSWEEP_CASE(Predicate, less, 3u)
UPSWEEP_CASE(Predicate, greater_equal, 4u)
UPSWEEP_CASE(Predicate, greater, 5u)
UPSWEEP_CASE(Predicate, less_equal, 6u)
// It is the first, or differs from the one before.
UPSWEEP_CASE(Predicate, new_key, 7u)
UPSWEEP_END

UPSWEEP_PARAMETERS(CompactParameters)
UPSWEEP_CHOICE_PARAMETER(UPSWEEP_OWN, predicate, PREDICATE, Predicate)
UPSWEEP_CHOICE_PARAMETER(UPSWEEP_OWN + 1, compared, COMPARED, Scalar)
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 2, tested_bytes, TESTED_BYTES, 4u)
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 3, element_words, ELEMENT_WORDS, 1u)
// Of a narrow element, and else 32.
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 4, element_bits, ELEMENT_BITS, 32u)
// To their range, or to the host's `store`.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 5, gives_indices, GIVES_INDICES)
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 6, moves_elements, MOVES_ELEMENTS)
UPSWEEP_END

UPSWEEP_CONSTANTS(CompactConstants)
// Elements. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
// The elements that earlier dispatches took. They lie at the start of the ranges.
UPSWEEP_FIELD(counted_before)
UPSWEEP_CHOICE_FIELD(InitialFrom, initial_from)
UPSWEEP_CHOICE_FIELD(TotalIs, total_is)
// The GPU count is then read through the total's binding.
UPSWEEP_FIELD(total_replaces_count)
// These two lie at the top of their words. Of 64 bits, they are the high words.
UPSWEEP_FIELD(operand)
UPSWEEP_FIELD(infinity)
UPSWEEP_FIELD(low_operand)
// The bits in which keys may differ.
UPSWEEP_FIELD(low_key_mask)
UPSWEEP_FIELD(high_key_mask)
// How many elements and indices may be written, counted from the call's first.
UPSWEEP_FIELD(element_room)
UPSWEEP_FIELD(index_room)
UPSWEEP_END_CONSTANTS

#endif
