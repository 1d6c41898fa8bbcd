// The parameters that say where the elements lie.
#ifndef UPSWEEP_INTERFACE_LAYOUT_H
#define UPSWEEP_INTERFACE_LAYOUT_H

#include "interface/language.h"

UPSWEEP_PARAMETERS(LayoutParameters)
UPSWEEP_SWITCH_PARAMETER(17, reverse, REVERSE)
// The first tile starts before a misaligned input, so that all its vectors but one are aligned.
UPSWEEP_SWITCH_PARAMETER(18, aligns_tiles, ALIGNS_TILES)
// That start is sure to align the output's vectors.
UPSWEEP_SWITCH_PARAMETER(19, aligned_output, ALIGNED_OUTPUT)
// The distance between elements is a constant of the dispatch.
UPSWEEP_SWITCH_PARAMETER(20, strided, STRIDED)
// No line's elements lie side by side.
UPSWEEP_SWITCH_PARAMETER(21, scattered, SCATTERED)
// The elements are all of a view, in C order.
UPSWEEP_SWITCH_PARAMETER(22, whole_view, WHOLE_VIEW)
UPSWEEP_END

#endif
