#version 450
#extension GL_GOOGLE_include_directive : require

#include "data.glsl"

layout(local_size_x = 128) in;

layout(push_constant) uniform Constants {
    uint skip;
    uint count;
    uint first_index;
    uint pattern;
};

layout(std430, binding = 0) writeonly buffer Words {
    uint words[];
};

void main() {
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += stride) {
        words[skip + i] = input_word(pattern, first_index + i);
    }
}
