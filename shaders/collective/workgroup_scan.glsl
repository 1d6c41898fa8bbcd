// The public file's scans and reductions, for the module's operator: upsweep_exclusive_scan,
// upsweep_reduce and the others.
#ifndef UPSWEEP_COLLECTIVE_WORKGROUP_SCAN_GLSL
#define UPSWEEP_COLLECTIVE_WORKGROUP_SCAN_GLSL

#include "collective/threads.glsl"
#include "collective/values.glsl"

const uint LEVEL_VALUES = SUBGROUP_COUNT + SUBGROUP_COUNT / (FAN_IN - 1u);
SHARED_VALUES(level_value, LEVEL_VALUES)

#define UPSWEEP_VALUE Value
#define UPSWEEP_IDENTITY identity()
#define UPSWEEP_COMBINE combine
#define UPSWEEP_SHUFFLE shuffle_value
#define UPSWEEP_SHUFFLE_UP shuffle_value_up
#define UPSWEEP_LOAD get_level_value
#define UPSWEEP_STORE put_level_value
#define UPSWEEP_SCOPE own_scope()
#include "include/upsweep/workgroup.glsl"

#endif
