#version 450
#extension GL_KHR_shader_subgroup_ballot : require

layout(local_size_x = 128) in;

layout(std430, binding = 0) writeonly buffer Destination {
    uint destination[];
};

void main() {
    destination[gl_LocalInvocationIndex] = subgroupBallotBitCount(subgroupBallot(true));
}
