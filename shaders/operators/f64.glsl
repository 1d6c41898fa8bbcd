// Sums and products of f64.
#ifndef UPSWEEP_OPERATORS_F64_GLSL
#define UPSWEEP_OPERATORS_F64_GLSL

#include "operators/arithmetic.glsl"

#define WORDS 2
#define Value double

Value identity() {
    return packDouble2x32(uvec2(0u, ARITHMETIC == Arithmetic_add ? 0u : 0x3FF00000u));
}

Value combine(const Value earlier, const Value later) {
    return ADD_OR_MULTIPLY(earlier, later);
}

Value unpack(const uint words[WORDS]) {
    return packDouble2x32(uvec2(words[0], words[1]));
}

void pack(const Value value, out uint words[WORDS]) {
    uvec2 halves = unpackDouble2x32(value);
    words = uint[WORDS](halves.x, halves.y);
}

#endif
