#version 450

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint factor = 1u;

layout(std430, binding = 0) readonly buffer Source {
    uint source[];
};
layout(std430, binding = 1) writeonly buffer Destination {
    uint destination[];
};

layout(push_constant) uniform Constants {
    uint count;
    uint addend;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        destination[i] = source[i] * factor + addend;
    }
}
