// The buffers and constants of the scan of elements that lie side by side.
#ifndef UPSWEEP_INTERFACE_SCAN_H
#define UPSWEEP_INTERFACE_SCAN_H

#include "interface/buffers.h"
#include "interface/choices.h"

UPSWEEP_ROLE(heads_role, first_own_role)

UPSWEEP_NUMBER(no_reset, 0xFFFFFFFFu)
UPSWEEP_NUMBER(initial_and_reset_words, 20u)

UPSWEEP_CONSTANTS(ScanConstants)
// Elements. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
// The part of the GPU count that earlier dispatches took.
UPSWEEP_FIELD(counted_before)
// The index of the first element. The tiles start this much earlier, at an aligned place.
UPSWEEP_FIELD(lead)
UPSWEEP_CHOICE_FIELD(InitialFrom, initial_from)
UPSWEEP_CHOICE_FIELD(TotalIs, total_is)
// Periodic heads lie where the index plus `phase` is a multiple of `period`.
UPSWEEP_FIELD(period)
UPSWEEP_FIELD(phase)
// The initial value's words, and then ascending indices of resets up to a `no_reset`.
UPSWEEP_QUADS_FIELD(initial_and_resets, initial_and_reset_words / 4u)
UPSWEEP_END_CONSTANTS

#endif
