// What is known of some elements of a line: their value, or for argmin and argmax the best of them.
#ifndef UPSWEEP_OPS_REDUCE_LINES_PARTIAL_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_PARTIAL_GLSL

#include "interface/reduce_lines.h"
#include "operators/element.glsl"
#include "quirks.glsl"

const uint NO_INDEX = 0xFFFFFFFFu;

struct Partial {
    // With GIVES_INDICES it is a merit: an unsigned number, of which the greater wins.
    Value value;
    uint index;
};

#if defined(ELEMENT_W1) || defined(ELEMENT_W2)
#define HAS_MERITS
const uint MERIT_FLIP = (SCALAR == Scalar_signed_integer ? SIGN : 0u) ^ ONES_FOR_MIN;
#endif

// A float's merit is its rank, but the same for both zeros, and for all NaNs.
#if defined(ELEMENT_W1)
Value merit_of(const Value value) {
    if (!RANKS) {
        return value ^ MERIT_FLIP;
    }
    const uint lower_zero = SIGN - 1u - F32_NANS;
    return min(one_more_if_equal(value, lower_zero), 0u - 2u * F32_NANS);
}

bool has_more_merit(const Value one, const Value other) {
    return one > other;
}
#elif defined(ELEMENT_W2)
bool has_more_merit(const Value one, const Value other) {
    return one.y == other.y ? one.x > other.x : one.y > other.y;
}

Value merit_of(const Value value) {
    if (!RANKS) {
        return uvec2(value.x ^ ONES_FOR_MIN, value.y ^ MERIT_FLIP);
    }
    const uvec2 lower_zero = uvec2(0u, 0x7FF00000u);
    const uvec2 lowest_nan = uvec2(2u, 0xFFE00000u);
    if (has_more_merit(value, lowest_nan)) {
        return lowest_nan;
    }
    return uvec2(value == lower_zero ? 1u : value.x, value.y);
}
#endif

Partial partial_of(const Value value, const uint index) {
#ifdef HAS_MERITS
    if (GIVES_INDICES) {
        return Partial(merit_of(value), index);
    }
#endif
    return Partial(value, NO_INDEX);
}

Partial empty_partial() {
    return partial_of(identity(), NO_INDEX);
}

Partial merge(const Partial earlier, const Partial later) {
#ifdef HAS_MERITS
    if (GIVES_INDICES) {
        bool wins_ties = later.index < earlier.index;
        bool wins =
            later.value == earlier.value ? wins_ties : has_more_merit(later.value, earlier.value);
        return Partial(wins ? later.value : earlier.value, wins ? later.index : earlier.index);
    }
#endif
    return Partial(combine(earlier.value, later.value), NO_INDEX);
}

#endif
