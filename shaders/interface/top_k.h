// The constants of the kernel that selects candidates for a row's first k keys. Its list and its
// output hold, for each row, ascending indices of keys.
#ifndef UPSWEEP_INTERFACE_TOP_K_H
#define UPSWEEP_INTERFACE_TOP_K_H

#include "interface/sort_common.h"

UPSWEEP_CONSTANTS(SelectConstants)
UPSWEEP_FIELD(rows)
UPSWEEP_FIELD(row_length)
UPSWEEP_FIELD(k)
// In each row, before and after. If all keys are candidates, there is no list.
UPSWEEP_FIELD(candidates)
UPSWEEP_FIELD(survivors)
// The bits of a key's words that order it.
UPSWEEP_FIELD(low_mask)
UPSWEEP_FIELD(high_mask)
UPSWEEP_END_CONSTANTS

#endif
