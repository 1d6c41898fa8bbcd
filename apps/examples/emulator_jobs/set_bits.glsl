// Keeps the bits of a mask that are set.

// [functions]
layout(std430, binding = 0) readonly buffer Mask {
    uint words[];
};

bool keep(uint bit) {
    return (words[bit / 32u] >> bit % 32u & 1u) != 0u;
}
// [/functions]
