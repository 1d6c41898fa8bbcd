#version 450

// Writes or checks one piece of an array whose running sums are known: element i is
// level(i + 1) - level(i), so the inclusive sum at i is level(i + 1).

layout(local_size_x = 128) in;

layout(std430, set = 0, binding = 0) buffer Piece {
    uint piece[];
};
layout(std430, set = 0, binding = 1) buffer Tally {
    uint wrong;
    uint launches;
};

layout(push_constant, std430) uniform Constants {
    uint first_low;
    uint first_high;
    uint words;
    uint check;
}
constants;

// A hash of the whole 64-bit index, so that an index that wraps shows. It is 0 at 0.
uint level(uint index_in_piece) {
    uint low = constants.first_low + index_in_piece;
    uint high = constants.first_high + (low < index_in_piece ? 1u : 0u);
    uint bits = low * 0x9E3779B1u + high * 0x85EBCA6Bu;
    return (bits ^ bits >> 15u) * 0xC2B2AE35u;
}

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < constants.words; i += gl_NumWorkGroups.x * 128u) {
        if (constants.check == 0u) {
            piece[i] = level(i + 1u) - level(i);
        } else if (piece[i] != level(i + 1u)) {
            // Not a sum: 2^32 wrong words would wrap to none.
            atomicOr(wrong, 1u);
        }
    }
    if (gl_GlobalInvocationID.x == 0u) {
        atomicAdd(launches, 1u);
    }
}
