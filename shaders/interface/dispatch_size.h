// The constants of the kernel that turns a GPU count into a dispatch's size.
#ifndef UPSWEEP_INTERFACE_DISPATCH_SIZE_H
#define UPSWEEP_INTERFACE_DISPATCH_SIZE_H

#include "interface/bindings.h"

UPSWEEP_CONSTANTS(DispatchSizeConstants)
// The most that the GPU count can be.
UPSWEEP_FIELD(count)
UPSWEEP_FIELD(items_per_workgroup)
// On each axis.
UPSWEEP_FIELD(max_workgroups)
UPSWEEP_END_CONSTANTS

#endif
