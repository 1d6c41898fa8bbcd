// The luma of each pixel of an RGBA8 image, from 0 to 255.

layout(std430, binding = 0) readonly buffer Image {
    uint pixels[];
};
// Both count pixels.
layout(push_constant) uniform Rows {
    uint width;
    uint pitch;
};

uint key(uint index) {
    uint pixel = pixels[index / width * pitch + index % width];
    return (54u * (pixel & 255u) + 183u * (pixel >> 8u & 255u) + 19u * (pixel >> 16u & 255u)) >> 8u;
}
