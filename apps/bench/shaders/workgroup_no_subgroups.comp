#version 450
#include "workgroup_ours.glsl"
