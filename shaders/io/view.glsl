// A view: up to four axes, innermost first, each with an extent and a step in units.
#ifndef UPSWEEP_IO_VIEW_GLSL
#define UPSWEEP_IO_VIEW_GLSL

#include "interface/workgroup.h"

// An axis with radices stands for several that lie in the opposite order, as in Fortran. From its
// lowest bit up, that word has for each a 1, after as many zeros as the extent is above 2.
uint first_radix(const uint radices) {
    return uint(findLSB(radices) + 2);
}

// The steps to an element along such an axis.
uint reverse_digits(uint number, uint radices) {
    uint reversed = 0u;
    [[dont_unroll]] while (radices != 0u) {
        uint radix = first_radix(radices);
        uint higher = number / radix;
        reversed = (reversed - higher) * radix + number;
        number = higher;
        radices >>= radix - 1u;
    }
    return reversed + number;
}

// The units from the view's first element to the one with this number in C order. Only the
// innermost axis can have radices. They share the loop, since a division is long code on some GPUs.
uint place_in_view(uint number, uvec4 extents, uvec4 steps, const bool has_radices, uint radices) {
    uint place = 0u;
    [[dont_unroll]] while (number >= extents.x || (has_radices && radices != 0u)) {
        // 1 once none is left.
        uint radix = has_radices ? first_radix(radices) : 1u;
        uint extent = radix != 1u ? radix : extents.x;
        uint outer = number / extent;
        place = place * radix + (number - outer * extent) * steps.x;
        number = outer;
        radices >>= radix - 1u;
        if (!has_radices || radices == 0u) {
            extents = uvec4(extents.yzw, ~0u);
            steps = steps.yzww;
        }
    }
    return place + number * steps.x;
}

#endif
