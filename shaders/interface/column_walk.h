// The constants of the scan that gives each thread a line of its own.
#ifndef UPSWEEP_INTERFACE_COLUMN_WALK_H
#define UPSWEEP_INTERFACE_COLUMN_WALK_H

#include "interface/buffers.h"

UPSWEEP_CONSTANTS(ColumnWalkConstants)
UPSWEEP_FIELD(lines)
UPSWEEP_FIELD(line_length)
// Elements from one index to the next, and so the lines in a slab.
UPSWEEP_FIELD(stride)
UPSWEEP_END_CONSTANTS

#endif
