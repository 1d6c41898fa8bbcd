// The built-in operations on 32-bit scalars, held as their bits.
//
// Drivers differ on NaNs, zeros and denormals, and may assume that there is no infinity. So `min`
// and `max` of floats work on ranks: unsigned numbers of which the greater wins. The identity has
// rank 0, and NaNs of either sign lie above every number.
#ifndef UPSWEEP_OPERATORS_ARITHMETIC_GLSL
#define UPSWEEP_OPERATORS_ARITHMETIC_GLSL

#include "interface/operator.h"

const uint SIGN = 0x80000000u;
const bool RANKS = BOTH(SCALAR == Scalar_floating, ARITHMETIC >= Arithmetic_min);
const uint ONES_FOR_MIN = ARITHMETIC == Arithmetic_min ? ~0u : 0u;

// The identity of the operation, given those of all four.
#define PICK_IDENTITY(add, mul, lesser, greater) \
    (ARITHMETIC == Arithmetic_add   ? (add)      \
     : ARITHMETIC == Arithmetic_mul ? (mul)      \
     : ARITHMETIC == Arithmetic_min ? (lesser)   \
                                    : (greater))

#define ADD_OR_MULTIPLY(a, b) (ARITHMETIC == Arithmetic_add ? (a) + (b) : (a) * (b))
#define MIN_OR_MAX(a, b) (ARITHMETIC == Arithmetic_min ? min(a, b) : max(a, b))

uint ones_if_negative(const uint word) {
    return uint(int(word) >> 31);
}

uint scalar_identity() {
    if (SCALAR == Scalar_floating) {
        return PICK_IDENTITY(0u, 0x3F800000u, 0u, 0u);
    }
    return SCALAR == Scalar_signed_integer ? PICK_IDENTITY(0u, 1u, ~SIGN, SIGN)
                                           : PICK_IDENTITY(0u, 1u, ~0u, 0u);
}

uint combine_scalars(const uint earlier, const uint later) {
    if (RANKS) {
        return max(earlier, later);
    }
    if (SCALAR == Scalar_floating) {
        return floatBitsToUint(ADD_OR_MULTIPLY(uintBitsToFloat(earlier), uintBitsToFloat(later)));
    }
    if (ARITHMETIC < Arithmetic_min) {
        return ADD_OR_MULTIPLY(earlier, later);
    }
    return SCALAR == Scalar_signed_integer ? uint(MIN_OR_MAX(int(earlier), int(later)))
                                           : MIN_OR_MAX(earlier, later);
}

// In the order of their bits, this many NaNs lie beyond each infinity.
const uint F32_NANS = 0x007FFFFFu;
const uint F32_NAN = 0x7FC00000u;

uint rank_of(const uint bits) {
    return (bits ^ (ones_if_negative(bits) | SIGN) ^ ONES_FOR_MIN) - F32_NANS;
}

uint float_of(const uint rank) {
    uint ordered = (rank + F32_NANS) ^ ONES_FOR_MIN;
    return rank > ~(2u * F32_NANS) ? F32_NAN : ordered ^ (~ones_if_negative(ordered) | SIGN);
}

#endif
