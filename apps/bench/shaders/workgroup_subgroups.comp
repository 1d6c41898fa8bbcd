#version 450
#define UPSWEEP_SUBGROUPS 1
#define UPSWEEP_SUBGROUP_SIZE lanes
#include "workgroup_ours.glsl"
