#version 450

layout(local_size_x = 1) in;

layout(std430, binding = 0) writeonly buffer Destination {
    uint destination[];
};

layout(push_constant) uniform Constants {
    uint first;
};

void main() {
    destination[gl_WorkGroupID.x] = first + gl_WorkGroupID.x;
}
