// The parameters that say how a tile gets its prefix.
#ifndef UPSWEEP_INTERFACE_PATH_H
#define UPSWEEP_INTERFACE_PATH_H

#include "interface/language.h"

// The path that a kernel is for. The multi-pass path has two kernels.
UPSWEEP_ENUM(Pass)
UPSWEEP_CASE(Pass, one_workgroup, 0u)
UPSWEEP_CASE(Pass, stateless, 1u)
UPSWEEP_CASE(Pass, single_pass, 2u)
UPSWEEP_CASE(Pass, multi_pass_reduce, 3u)
UPSWEEP_CASE(Pass, multi_pass_scan, 4u)
UPSWEEP_END

UPSWEEP_PARAMETERS(PathParameters)
UPSWEEP_CHOICE_PARAMETER(25, pass, PASS, Pass)
// A workgroup takes tiles in a loop.
UPSWEEP_SWITCH_PARAMETER(26, several_tiles, SEVERAL_TILES)
// Tile numbers come from an atomic counter. Otherwise they are workgroup numbers.
UPSWEEP_SWITCH_PARAMETER(27, tickets, TICKETS)
// Tiles polled at once, and fruitless polls before a workgroup reduces a silent tile itself.
UPSWEEP_NUMBER_PARAMETER(28, window, WINDOW, 1u)
UPSWEEP_NUMBER_PARAMETER(29, max_polls, MAX_POLLS, 1u)
// From one tile's status to the next.
UPSWEEP_NUMBER_PARAMETER(30, status_words, STATUS_WORDS, 0u)
// Tiles overwrite their input while others may still read it.
UPSWEEP_SWITCH_PARAMETER(31, in_place, IN_PLACE)
// The scan may start again inside a tile.
UPSWEEP_SWITCH_PARAMETER(32, segmented, SEGMENTED)
// A look-back reads and writes the tiles' status with atomics. Otherwise it is only `coherent`.
UPSWEEP_SWITCH_PARAMETER(37, atomic_status, ATOMIC_STATUS)
UPSWEEP_END

#ifndef __cplusplus
const bool SINGLE_PASS = PASS == Pass_single_pass;
#endif

#endif
