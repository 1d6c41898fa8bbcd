// uvec4, ivec4 and vec4.
#ifndef UPSWEEP_OPERATORS_W4_GLSL
#define UPSWEEP_OPERATORS_W4_GLSL

#include "operators/arithmetic.glsl"

#define WORDS 4
#define Value uvec4

Value identity() {
    return uvec4(scalar_identity());
}

Value combine(const Value earlier, const Value later) {
    return uvec4(combine_scalars(earlier.x, later.x), combine_scalars(earlier.y, later.y),
                 combine_scalars(earlier.z, later.z), combine_scalars(earlier.w, later.w));
}

Value unpack(const uint words[WORDS]) {
    return uvec4(words[0], words[1], words[2], words[3]);
}

void pack(const Value value, out uint words[WORDS]) {
    words = uint[WORDS](value.x, value.y, value.z, value.w);
}

#define HAS_STORED_FORM

Value from_stored(const Value stored) {
    if (!RANKS) {
        return stored;
    }
    return uvec4(rank_of(stored.x), rank_of(stored.y), rank_of(stored.z), rank_of(stored.w));
}

Value to_stored(const Value value) {
    if (!RANKS) {
        return value;
    }
    return uvec4(float_of(value.x), float_of(value.y), float_of(value.z), float_of(value.w));
}

#endif
