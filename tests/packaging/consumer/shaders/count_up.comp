#version 450
#include "word_buffer.glsl"

layout(local_size_x = 64) in;

layout(push_constant) uniform Constants {
    float step_size;
    int first;
}
constants;

void main() {
    uint index = gl_GlobalInvocationID.x;
    words[index] = uint(constants.first + int(constants.step_size * float(index)));
}
