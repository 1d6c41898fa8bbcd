// u32, i32 and f32.

#include "lib/arithmetic.glsl"
#include "lib/scalar_word.glsl"

Value identity() {
    return scalar_identity();
}

// Compilers regroup float sums, and ESSL 310 has no `precise`. None can see through the XOR.
Value combine(Value earlier, Value later) {
    Value combined = combine_scalars(earlier, later);
    return REPRODUCIBLE ? combined ^ constants.zero : combined;
}

#define HAS_CANONICAL_FORM

// A reproducible input loses its bits below 2^-126, and a zero its sign. Every sum is then a
// multiple of 2^-126, so none is denormal, and none is -0: the two things that drivers treat
// differently.
Value admit(Value value) {
    if (!REPRODUCIBLE) {
        return value;
    }
    uint exponent = value >> 23u & 0xFFu;
    return exponent == 0u ? 0u : value & ~0u << (24u - min(exponent, 24u));
}

Value publish(Value value) {
    return REPRODUCIBLE && (value & 0x7FFFFFFFu) > 0x7F800000u ? 0x7FC00000u : value;
}
