// The constants of a reduction. Its output is the total.
#ifndef UPSWEEP_INTERFACE_REDUCE_H
#define UPSWEEP_INTERFACE_REDUCE_H

#include "interface/buffers.h"
#include "interface/choices.h"

UPSWEEP_CONSTANTS(ReduceConstants)
// Elements. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
// The index of the first element. The runs start this much earlier, at an aligned place.
UPSWEEP_FIELD(lead)
// Unless it is 0, an earlier dispatch left this many values in the scratch, which replace the
// input.
UPSWEEP_FIELD(partials)
UPSWEEP_CHOICE_FIELD(InitialFrom, initial_from)
// Without a total, each workgroup leaves its value in the scratch. With one, the first workgroup
// collects the others' values.
UPSWEEP_CHOICE_FIELD(TotalIs, total_is)
UPSWEEP_QUADS_FIELD(initial, 4u)
UPSWEEP_END_CONSTANTS

#endif
