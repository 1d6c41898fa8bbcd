// The marks of a scan by offsets: where its first segment begins and its last one ends, and a bit
// for each element, which is set for heads.
#ifndef UPSWEEP_INTERFACE_MARKS_H
#define UPSWEEP_INTERFACE_MARKS_H

#include "interface/language.h"

// Words from the start of the marks.
UPSWEEP_NUMBER(marked_begin, 0u)
UPSWEEP_NUMBER(marked_end, 1u)
UPSWEEP_NUMBER(marked_heads, 2u)

#endif
