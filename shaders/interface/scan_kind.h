// What all scans have.
#ifndef UPSWEEP_INTERFACE_SCAN_KIND_H
#define UPSWEEP_INTERFACE_SCAN_KIND_H

#include "interface/workgroup.h"

UPSWEEP_PARAMETERS(ScanKindParameters)
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN, exclusive, EXCLUSIVE)
UPSWEEP_END

// Segments may start inside the module's tiles.
#if !defined(HAS_COLUMNS) && !defined(CUSTOM_FUNCTIONS)
#define HAS_HEADS
#endif

#endif
