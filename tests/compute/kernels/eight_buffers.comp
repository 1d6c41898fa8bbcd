#version 450

layout(local_size_x = 1) in;

layout(std430, binding = 0) writeonly buffer Destination {
    uint destination[];
};
layout(std430, binding = 1) readonly buffer B1 {
    uint word1;
};
layout(std430, binding = 2) readonly buffer B2 {
    uint word2;
};
layout(std430, binding = 3) readonly buffer B3 {
    uint word3;
};
layout(std430, binding = 4) readonly buffer B4 {
    uint word4;
};
layout(std430, binding = 5) readonly buffer B5 {
    uint word5;
};
layout(std430, binding = 6) readonly buffer B6 {
    uint word6;
};
layout(std430, binding = 7) readonly buffer B7 {
    uint word7;
};

void main() {
    destination[0] = word1;
    destination[1] = word2;
    destination[2] = word3;
    destination[3] = word4;
    destination[4] = word5;
    destination[5] = word6;
    destination[6] = word7;
}
