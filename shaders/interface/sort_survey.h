// The constants of the kernel that surveys a sort's segments. Its list is their offsets.
#ifndef UPSWEEP_INTERFACE_SORT_SURVEY_H
#define UPSWEEP_INTERFACE_SORT_SURVEY_H

#include "interface/sort_common.h"

UPSWEEP_CONSTANTS(SurveyConstants)
UPSWEEP_FIELD(count)
// With a GPU count, the most that there can be.
UPSWEEP_FIELD(segments)
// The longest segments that are merged, that are in the lower class of medium lengths, and in the
// upper one. All others are long.
UPSWEEP_FIELD(merged_length)
UPSWEEP_FIELD(lower_medium_length)
UPSWEEP_FIELD(short_length)
UPSWEEP_FIELD(tile_length)
// The most that there is room for.
UPSWEEP_FIELD(medium_lines)
UPSWEEP_FIELD(long_lines)
UPSWEEP_FIELD(tiles)
// Of each long line.
UPSWEEP_FIELD(histogram_words)
// The words of the scratch where the list, the table and the histograms start.
UPSWEEP_FIELD(first_medium)
UPSWEEP_FIELD(first_line)
UPSWEEP_FIELD(first_histogram)
UPSWEEP_END_CONSTANTS

#endif
