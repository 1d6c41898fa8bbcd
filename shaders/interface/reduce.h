// The reduction of elements that lie side by side. Its output is the total.
#ifndef UPSWEEP_INTERFACE_REDUCE_H
#define UPSWEEP_INTERFACE_REDUCE_H

#include "interface/carries.h"
#include "interface/workgroup.h"
#ifndef __cplusplus
#include "operators/element.glsl"
#endif

UPSWEEP_PARAMETERS(ReduceParameters)
// The first of a few workgroups can gather the others' values within one dispatch.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN, gathers, GATHERS)
UPSWEEP_END

UPSWEEP_CONSTANTS(ReduceConstants)
// Elements. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
// The call's elements that lie before this dispatch's.
UPSWEEP_FIELD(counted_before)
// The index of the first element. The vectors start this much earlier, at an aligned address.
UPSWEEP_FIELD(misalignment)
// Unless it is 0, an earlier dispatch left this many values in the scratch, which replace the
// input.
UPSWEEP_FIELD(partials)
UPSWEEP_CHOICE_FIELD(InitialFrom, initial_from)
// Without a total, each workgroup leaves its value in the scratch. With one, the first workgroup
// gathers the others' values.
UPSWEEP_CHOICE_FIELD(TotalIs, total_is)
UPSWEEP_INITIAL_FIELD(16)
UPSWEEP_END_CONSTANTS

#endif
