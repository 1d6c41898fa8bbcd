#version 450

layout(local_size_x = 8) in;

layout(std430, binding = 0) writeonly buffer Destination {
    uvec4 destination[];
};

layout(push_constant) uniform Constants {
    uvec4 vectors[8];
};

void main() {
    destination[gl_LocalInvocationIndex] = vectors[gl_LocalInvocationIndex];
}
