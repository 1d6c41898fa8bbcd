// The constants of the kernel that surveys a sort's segments. Its list is their offsets.
#ifndef UPSWEEP_INTERFACE_SORT_SURVEY_H
#define UPSWEEP_INTERFACE_SORT_SURVEY_H

#include "interface/sort_common.h"

UPSWEEP_CONSTANTS(SurveyConstants)
UPSWEEP_FIELD(count)
// With a GPU count, the most that there can be.
UPSWEEP_FIELD(segments)
// Segments up to this length get no partitions.
UPSWEEP_FIELD(short_length)
UPSWEEP_FIELD(partition_length)
// The size of the table of lines, and the word of the scratch where it starts.
UPSWEEP_FIELD(partitions)
UPSWEEP_FIELD(first_line)
UPSWEEP_END_CONSTANTS

#endif
