#version 450

layout(local_size_x_id = 0) in;
layout(std430, set = 0, binding = 0) buffer Data {
    uint words[];
};
layout(push_constant) uniform Constants {
    uint extra;
};

void main() {
    words[gl_GlobalInvocationID.x] = 2u * words[gl_GlobalInvocationID.x] + extra;
}
