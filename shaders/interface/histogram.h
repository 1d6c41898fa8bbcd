// The histogram. Its input is the keys, and its output a counter for each bin.
#ifndef UPSWEEP_INTERFACE_HISTOGRAM_H
#define UPSWEEP_INTERFACE_HISTOGRAM_H

#include "interface/bindings.h"
#include "interface/workgroup.h"

UPSWEEP_PARAMETERS(HistogramParameters)
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN, bins, BINS, 1u)
// The bins that a workgroup counts in shared memory, and its counters for each of them.
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 1, shared_bins, SHARED_BINS, 1u)
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 2, copies, COPIES, 1u)
UPSWEEP_END

UPSWEEP_CONSTANTS(HistogramConstants)
// Keys. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
// The keys that earlier dispatches took.
UPSWEEP_FIELD(counted_before)
// The index of the first key. The vectors start this much earlier, at an aligned address.
UPSWEEP_FIELD(misalignment)
// It first sets the output to 0. Only a single workgroup can then count too.
UPSWEEP_FIELD(clears)
UPSWEEP_END_CONSTANTS

#endif
