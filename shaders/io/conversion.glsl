// Between the units of each Format, and the 32-bit scalars that operators take.
#ifndef UPSWEEP_IO_CONVERSION_GLSL
#define UPSWEEP_IO_CONVERSION_GLSL

#include "interface/format.h"
#include "io/narrow.glsl"
#include "operators/arithmetic.glsl"

// Drivers' own conversions may drop denormals, round towards zero, and make any NaN.
const bool DRIVER_MAKES_HALVES = BOTH(EXACT_HALVES, !RANKS);
// The difference of f32's and f16's exponent biases, in place.
const uint F16_REBIAS = 0x38000000u;

bool is_f32_nan(const uint bits) {
    return (bits & ~SIGN) > 0x7F800000u;
}

uint f32_of_f16(const uint unit) {
    if (EXACT_HALVES) {
        return floatBitsToUint(unpackHalf2x16(unit).x);
    }
    uint magnitude = unit & 0x7FFFu;
    uint normal = (magnitude << 13u) + (magnitude < 0x7C00u ? F16_REBIAS : 2u * F16_REBIAS);
    uint denormal = floatBitsToUint(float(magnitude) * uintBitsToFloat(0x33800000u));
    return (unit << 16u & SIGN) | (magnitude < 0x400u ? denormal : normal);
}

// To nearest even.
uint shift_rounding(const uint number, const uint bits) {
    return (number + (1u << (bits - 1u)) - 1u + (number >> bits & 1u)) >> bits;
}

uint f16_of_f32(const uint bits) {
    if (DRIVER_MAKES_HALVES) {
        return packHalf2x16(vec2(uintBitsToFloat(bits), 0.0));
    }
    uint magnitude = bits & ~SIGN;
    uint exponent = magnitude >> 23u;
    uint scaled = exponent > 112u ? magnitude - F16_REBIAS : (magnitude & 0x7FFFFFu) | 0x800000u;
    uint rounded = shift_rounding(scaled, 126u - clamp(exponent, 101u, 113u));
    return is_f32_nan(bits) ? 0x7E00u : min(rounded, 0x7C00u) | (bits >> 16u & 0x8000u);
}

// Of an input's unit, whatever lies above its bits.
uint widen(uint unit) {
    if (INPUT_FORMAT == Format_f16) {
        return f32_of_f16(unit);
    }
    if (INPUT_FORMAT == Format_bf16) {
        return unit << 16u;
    }
    if (INPUT_FORMAT == Format_signed_integer) {
        unit = uint(int(unit << (32u - INPUT_BITS)) >> (32u - INPUT_BITS));
    } else {
        unit &= unit_mask(INPUT_BITS);
        unit = INPUT_FORMAT == Format_flag ? min(unit, 1u) : unit;
    }
    if (SCALAR == Scalar_floating) {
        return floatBitsToUint(float(int(unit)));
    }
    return unit;
}

// `min` and `max` into a narrow integer type saturate, which turns their identities into its own.
const bool SATURATES = BOTH(ARITHMETIC >= Arithmetic_min, BOTH(OUTPUT_BITS < 32u, !RANKS));

uint saturated(const uint word) {
    uint mask = unit_mask(OUTPUT_BITS);
    return OUTPUT_FORMAT == Format_signed_integer
               ? uint(clamp(int(word), ~int(mask / 2u), int(mask / 2u)))
               : min(word, mask);
}

// Gives an output's unit. Sums and products wrap.
uint narrow(uint word) {
    if (OUTPUT_FORMAT == Format_f16) {
        return f16_of_f32(word);
    }
    if (OUTPUT_FORMAT == Format_bf16) {
        return is_f32_nan(word) ? F32_NAN >> 16u : shift_rounding(word, 16u);
    }
    if (SATURATES) {
        word = saturated(word);
    }
    return word & unit_mask(OUTPUT_BITS);
}

#endif
