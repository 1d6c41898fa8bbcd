// The constants of the kernel that copies elements.
#ifndef UPSWEEP_INTERFACE_COPY_H
#define UPSWEEP_INTERFACE_COPY_H

#include "interface/bindings.h"

UPSWEEP_CONSTANTS(CopyConstants)
// With a GPU count, the most that it can be.
UPSWEEP_FIELD(count)
UPSWEEP_FIELD(element_words)
// A greater word is copied as this one.
UPSWEEP_FIELD(ceiling)
UPSWEEP_END_CONSTANTS

#endif
