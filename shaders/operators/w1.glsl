// u32, i32 and f32.
#ifndef UPSWEEP_OPERATORS_W1_GLSL
#define UPSWEEP_OPERATORS_W1_GLSL

#include "operators/arithmetic.glsl"
#include "quirks.glsl"

#define WORDS 1
#define Value uint

Value identity() {
    return scalar_identity();
}

Value combine(const Value earlier, const Value later) {
    Value combined = combine_scalars(earlier, later);
    return KEEPS_ORDER ? ungrouped(combined) : combined;
}

Value unpack(const uint words[WORDS]) {
    return words[0];
}

void pack(const Value value, out uint words[WORDS]) {
    words[0] = value;
}

#define HAS_ORDERS
#define HAS_FORMATS
#define HAS_STORED_FORM

// A reproducible input loses its bits below 2^-126, and a zero its sign. Every sum is then a
// multiple of 2^-126, so none is denormal, and none is -0: the two things that drivers treat
// differently. A monotone input only loses its denormals, which some drivers drop in an addition.
Value from_stored(const Value stored) {
    if (REPRODUCIBLE) {
        uint exponent = stored >> 23u & 0xFFu;
        return exponent == 0u ? 0u : stored & ~0u << (24u - min(exponent, 24u));
    }
    if (MONOTONE) {
        return (stored & 0x7F800000u) == 0u ? 0u : stored;
    }
    return RANKS ? rank_of(stored) : stored;
}

Value to_stored(const Value value) {
    if (REPRODUCIBLE) {
        return (value & ~SIGN) > 0x7F800000u ? F32_NAN : value;
    }
    return RANKS ? float_of(value) : value;
}

Value from_word(const uint word) {
    return from_stored(word);
}

#endif
