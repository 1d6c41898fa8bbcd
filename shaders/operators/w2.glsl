// u64 and i64, and `min` and `max` of f64, as (low, high) words. That needs no device feature.
#ifndef UPSWEEP_OPERATORS_W2_GLSL
#define UPSWEEP_OPERATORS_W2_GLSL

#include "interface/format.h"
#include "operators/arithmetic.glsl"

#define WORDS 2
#define Value uvec2

Value identity() {
    return uvec2(RANKS ? 0u : PICK_IDENTITY(0u, 1u, ~0u, 0u),
                 ARITHMETIC >= Arithmetic_min ? scalar_identity() : 0u);
}

uvec2 wide_sum(const uvec2 one, const uvec2 other) {
    uint carry;
    uint low = uaddCarry(one.x, other.x, carry);
    return uvec2(low, one.y + other.y + carry);
}

bool is_less(const uvec2 one, const uvec2 other) {
    uint bias = SCALAR == Scalar_signed_integer ? SIGN : 0u;
    return one.y == other.y ? one.x < other.x : (one.y ^ bias) < (other.y ^ bias);
}

Value combine(const Value earlier, const Value later) {
    if (ARITHMETIC == Arithmetic_add) {
        return wide_sum(earlier, later);
    }
    if (ARITHMETIC == Arithmetic_mul) {
        uint high;
        uint low;
        umulExtended(earlier.x, later.x, high, low);
        return uvec2(low, high + earlier.x * later.y + earlier.y * later.x);
    }
    bool lesser_wins = !RANKS && ARITHMETIC == Arithmetic_min;
    return is_less(earlier, later) == lesser_wins ? earlier : later;
}

Value unpack(const uint words[WORDS]) {
    return uvec2(words[0], words[1]);
}

void pack(const Value value, out uint words[WORDS]) {
    words = uint[WORDS](value.x, value.y);
}

#define HAS_FORMATS
#define HAS_STORED_FORM

Value from_word(const uint word) {
    return uvec2(word, INPUT_FORMAT == Format_signed_integer ? ones_if_negative(word) : 0u);
}

// Ranks as for f32. 2^52 - 1 NaNs lie beyond each infinity.
Value from_stored(const Value stored) {
    if (!RANKS) {
        return stored;
    }
    uint flip = ones_if_negative(stored.y);
    return wide_sum(uvec2(stored.x ^ flip ^ ONES_FOR_MIN, stored.y ^ (flip | SIGN) ^ ONES_FOR_MIN),
                    uvec2(1u, 0xFFF00000u));
}

Value to_stored(const Value value) {
    if (!RANKS) {
        return value;
    }
    uvec2 sum = wide_sum(value, uvec2(~0u, 0x000FFFFFu));
    uint flip = ~ones_if_negative(sum.y ^ ONES_FOR_MIN);
    return is_less(uvec2(1u, 0xFFE00000u), value)
               ? uvec2(0u, 0x7FF80000u)
               : uvec2(sum.x ^ ONES_FOR_MIN ^ flip, sum.y ^ ONES_FOR_MIN ^ (flip | SIGN));
}

#endif
