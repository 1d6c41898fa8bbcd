// A head is the first element of a segment. A thread keeps a bit for each of its items, which is
// set for heads, in a uvec2.
#ifndef UPSWEEP_OPS_SCAN_HEAD_BITS_GLSL
#define UPSWEEP_OPS_SCAN_HEAD_BITS_GLSL

#include "interface/workgroup.h"

const uint NO_HEAD = 0xFFFFFFFFu;
const uint VECTOR_MASK = (1u << VECTOR_LENGTH) - 1u;
const bool FEW_HEAD_BITS = ITEMS_PER_THREAD <= 32u;

// Callers add these up, since some drivers get bit operations on vectors wrong.
uvec2 as_head_bits(const uint v, const uint bits) {
    uint bit = v * VECTOR_LENGTH;
    return FEW_HEAD_BITS || bit < 32u ? uvec2(bits << (bit % 32u), 0u)
                                      : uvec2(0u, bits << (bit % 32u));
}

uint heads_in_vector(const uvec2 heads, const uint v) {
    uint bit = v * VECTOR_LENGTH;
    return (FEW_HEAD_BITS || bit < 32u ? heads.x : heads.y) >> (bit % 32u) & VECTOR_MASK;
}

// Vectors start at multiples of their length.
bool is_head(const uint heads_in_vector, const uint index) {
    return (heads_in_vector >> index % VECTOR_LENGTH & 1u) != 0u;
}

#endif
