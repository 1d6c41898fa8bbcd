// The parameter that all scans have.
#ifndef UPSWEEP_INTERFACE_SCAN_KIND_H
#define UPSWEEP_INTERFACE_SCAN_KIND_H

#include "interface/workgroup.h"

UPSWEEP_PARAMETERS(ScanKindParameters)
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN, exclusive, EXCLUSIVE)
UPSWEEP_END

#endif
