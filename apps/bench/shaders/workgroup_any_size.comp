#version 450
#define UPSWEEP_SUBGROUPS 1
#include "workgroup_ours.glsl"
