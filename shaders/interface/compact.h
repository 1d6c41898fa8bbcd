// The buffers and constants of a compaction. Its input is what is tested: the elements, or their
// flags. Its initial value and its total count kept elements.
#ifndef UPSWEEP_INTERFACE_COMPACT_H
#define UPSWEEP_INTERFACE_COMPACT_H

#include "interface/buffers.h"
#include "interface/choices.h"

UPSWEEP_ROLE(elements_role, first_own_role)

UPSWEEP_CONSTANTS(CompactConstants)
// Elements. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
// The part of the GPU count that earlier dispatches took.
UPSWEEP_FIELD(counted_before)
UPSWEEP_CHOICE_FIELD(InitialFrom, initial_from)
UPSWEEP_CHOICE_FIELD(TotalIs, total_is)
UPSWEEP_FIELD(operand)
UPSWEEP_END_CONSTANTS

#endif
