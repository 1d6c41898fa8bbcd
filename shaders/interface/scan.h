// The scan of elements that lie side by side.
#ifndef UPSWEEP_INTERFACE_SCAN_H
#define UPSWEEP_INTERFACE_SCAN_H

#include "interface/carries.h"
#include "interface/scan_kind.h"
#ifndef __cplusplus
#include "operators/element.glsl"
#endif

UPSWEEP_BINDING(heads_binding, 6u)

// Where a segmented scan learns of its heads, which are the first elements of segments.
UPSWEEP_ENUM(Heads)
UPSWEEP_CASE(Heads, flags, 0u)
UPSWEEP_CASE(Heads, list, 1u)
UPSWEEP_CASE(Heads, periodic, 2u)
UPSWEEP_END

UPSWEEP_PARAMETERS(HeadParameters)
UPSWEEP_CHOICE_PARAMETER(UPSWEEP_OWN + 1, heads, HEADS, Heads)
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 2, flag_bits, FLAG_BITS, 32u)
// The flags are those of interface/marks.h.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 3, by_offsets, BY_OFFSETS)
UPSWEEP_END

UPSWEEP_NUMBER(no_reset, 0xFFFFFFFFu)
// The words that the initial value and the resets have together.
UPSWEEP_NUMBER(reset_room, 20u)

UPSWEEP_CONSTANTS(ScanConstants)
// Elements. With a GPU count, the most that there can be.
UPSWEEP_FIELD(count)
// The call's elements that lie before this dispatch's.
UPSWEEP_FIELD(counted_before)
// The index of the first element. The tiles start this much earlier, at an aligned address.
UPSWEEP_FIELD(misalignment)
UPSWEEP_CHOICE_FIELD(InitialFrom, initial_from)
UPSWEEP_CHOICE_FIELD(TotalIs, total_is)
UPSWEEP_INITIAL_FIELD(16)
#if defined(__cplusplus) || defined(HAS_HEADS)
// In a scan by offsets, `initial` starts every segment.
UPSWEEP_FIELD(initial_starts_segments)
// Periodic heads lie where the index plus `phase` is a multiple of `period`.
UPSWEEP_FIELD(period)
UPSWEEP_FIELD(phase)
// Ascending indices of heads, up to a `no_reset`.
#ifdef __cplusplus
UPSWEEP_ARRAY_FIELD(resets, reset_room)
#else
UPSWEEP_ARRAY_FIELD(resets, reset_room - WORDS)
#endif
#endif
UPSWEEP_END_CONSTANTS

#endif
