#version 450

// Counts the words that are wrong, and then spoils them all, so that the next run must write each.

layout(local_size_x = 128) in;

layout(std430, set = 0, binding = 0) buffer Actual {
    uint actual[];
};
layout(std430, set = 0, binding = 1) readonly buffer Expected {
    uint expected[];
};
layout(std430, set = 0, binding = 2) buffer Tally {
    uint wrong;
    uint launches;
};

layout(push_constant, std430) uniform Constants {
    uint words;
}
constants;

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < constants.words; i += gl_NumWorkGroups.x * 128u) {
        if (actual[i] != expected[i]) {
            atomicAdd(wrong, 1u);
        }
        actual[i] = ~expected[i];
    }
    if (gl_GlobalInvocationID.x == 0u) {
        atomicAdd(launches, 1u);
    }
}
