#version 450

// Workgroup i writes value + i to word i. The constants end inside a vector on purpose.
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) writeonly buffer Output {
    uint words[];
};
layout(push_constant) uniform Constants {
    uint value;
};

void main() {
    words[gl_WorkGroupID.x] = value + gl_WorkGroupID.x;
}
