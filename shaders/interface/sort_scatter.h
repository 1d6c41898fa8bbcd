// The parameters of the kernel that moves keys by one digit.
#ifndef UPSWEEP_INTERFACE_SORT_SCATTER_H
#define UPSWEEP_INTERFACE_SORT_SCATTER_H

#include "interface/sort.h"

UPSWEEP_PARAMETERS(ScatterParameters)
// 0 or 1.
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 6, payload_words, PAYLOAD_WORDS, 0u)
// The first pass makes the payload from the keys' indices.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 7, gives_indices, GIVES_INDICES)
// Keys are ranked by bare shared atomics, and the result is checked.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 8, ordered_atomics, ORDERED_ATOMICS)
// Full tiles get a copy of the loads and stores that tests no bounds.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 9, full_tile_code, FULL_TILE_CODE)
UPSWEEP_END

#endif
