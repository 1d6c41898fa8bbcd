#version 450
#define WIDTH 128
#define HEIGHT 1
#define DEPTH 1
#include "../workgroup/shaders/calls.glsl"
