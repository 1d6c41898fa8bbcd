// A view: up to four axes, innermost first, each with an extent and a step in items.
#ifndef UPSWEEP_IO_VIEW_GLSL
#define UPSWEEP_IO_VIEW_GLSL

#include "interface/parameters.glsl"

// The items from the view's first element to the one with this number in C order.
uint place_in_view(uint number, uvec4 extents, uvec4 steps) {
    uint place = 0u;
    [[dont_unroll]] while (number >= extents.x) {
        uint outer = number / extents.x;
        place += (number - outer * extents.x) * steps.x;
        number = outer;
        extents = uvec4(extents.yzw, ~0u);
        steps = steps.yzww;
    }
    return place + number * steps.x;
}

#endif
