// The constants of the kernel that readies the scratch.
#ifndef UPSWEEP_INTERFACE_PREPARE_H
#define UPSWEEP_INTERFACE_PREPARE_H

#include "interface/carries.h"

UPSWEEP_CONSTANTS(PrepareConstants)
// With a GPU count, the most that it can be.
UPSWEEP_FIELD(count)
// Words of the initial value to copy to the even carry.
UPSWEEP_FIELD(initial_words)
// What is cleared behind the header: a fixed part, and a part for each tile but the last.
UPSWEEP_FIELD(fixed_quads)
UPSWEEP_FIELD(quads_per_tile)
UPSWEEP_FIELD(tile_length)
// The tiles start this much before the first element.
UPSWEEP_FIELD(misalignment)
UPSWEEP_END_CONSTANTS

#endif
