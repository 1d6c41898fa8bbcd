// The parameters of the tests' modules; see faults.glsl.
#ifndef UPSWEEP_INTERFACE_FAULTS_H
#define UPSWEEP_INTERFACE_FAULTS_H

#include "interface/language.h"

UPSWEEP_PARAMETERS(FaultParameters)
// Tiles whose number is one below a multiple of this misbehave. 0 means none.
UPSWEEP_NUMBER_PARAMETER(34, faulty_every, FAULTY_EVERY, 0u)
// A faulty tile publishes all words but one, rather than none.
UPSWEEP_SWITCH_PARAMETER(35, half_written, HALF_WRITTEN)
// Unless it is 0, subgroups are emulated, and threads spread over the workgroup by this odd stride.
UPSWEEP_NUMBER_PARAMETER(36, lane_stride, LANE_STRIDE, 0u)
UPSWEEP_END

#endif
