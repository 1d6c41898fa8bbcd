// The constants of the kernel that turns offsets, which are its input, into marks.
#ifndef UPSWEEP_INTERFACE_MARK_HEADS_H
#define UPSWEEP_INTERFACE_MARK_HEADS_H

#include "interface/bindings.h"

UPSWEEP_CONSTANTS(MarkHeadsConstants)
UPSWEEP_FIELD(elements)
// With a GPU count, the most that there can be.
UPSWEEP_FIELD(segments)
// Unless it is 0, the dispatch only clears this many words.
UPSWEEP_FIELD(cleared_words)
UPSWEEP_END_CONSTANTS

#endif
