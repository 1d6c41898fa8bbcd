#version 450
#extension GL_KHR_shader_subgroup_basic : require
#define WIDTH 128
#define HEIGHT 1
#define DEPTH 1
#define UPSWEEP_SUBGROUPS 1
#include "../workgroup/shaders/calls.glsl"
