#version 450

layout(local_size_x = 1) in;

layout(std430, binding = 0) writeonly buffer Destination {
    uint destination[];
};

// Each workgroup writes its id as three decimal digits, after a 1.
void main() {
    uvec3 id = gl_WorkGroupID;
    uint index = (id.z * gl_NumWorkGroups.y + id.y) * gl_NumWorkGroups.x + id.x;
    destination[index] = 1000u + 100u * id.z + 10u * id.y + id.x;
}
