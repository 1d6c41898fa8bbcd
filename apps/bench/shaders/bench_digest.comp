#version 450
#extension GL_GOOGLE_include_directive : require

#include "data.glsl"

layout(local_size_x = 128) in;

const uint of_words = 0u;
const uint of_pairs = 2u;

layout(push_constant) uniform Constants {
    uint skip;
    uint count;
    uint first_index;
    uint subject;
};

layout(std430, binding = 0) readonly buffer Words {
    uint words[];
};
layout(std430, binding = 1) readonly buffer Payload {
    uint payload[];
};
layout(std430, binding = 2) buffer Digest {
    uint digest;
};

uint digest_at(uint i) {
    if (subject == of_words) {
        return word_digest(first_index + i, words[skip + i]);
    }
    uint previous_key = words[skip + max(i, 1u) - 1u];
    return sorted_digest(previous_key, words[skip + i], subject == of_pairs ? payload[i] : 0u);
}

void main() {
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    uint sum = 0u;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += stride) {
        sum += digest_at(i);
    }
    atomicAdd(digest, sum);
}
