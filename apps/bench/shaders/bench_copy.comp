#version 450
#extension GL_EXT_control_flow_attributes : require

// The ceiling for anything that reads and writes each word once.

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint vectors_per_thread = 1u;

layout(push_constant) uniform Constants {
    uint count;
};

layout(std430, binding = 0) restrict readonly buffer Source {
    uvec4 source[];
};
layout(std430, binding = 1) restrict writeonly buffer Destination {
    uvec4 destination[];
};

void main() {
    uint threads = gl_WorkGroupSize.x;
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint first = group * threads * vectors_per_thread + gl_LocalInvocationID.x;

    // All loads are in flight before the first store.
    uvec4 held[vectors_per_thread];
    [[unroll]] for (uint i = 0u; i < vectors_per_thread; ++i) {
        held[i] = source[min(first + i * threads, count - 1u)];
    }
    [[unroll]] for (uint i = 0u; i < vectors_per_thread; ++i) {
        if (first + i * threads < count) {
            destination[first + i * threads] = held[i];
        }
    }
}
