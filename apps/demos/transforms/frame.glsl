// The constants of all transform kernels, and what they agree on.

#include "../common/demo.glsl"

layout(push_constant) uniform Constants {
    uvec2 size;
    // Of a coarse second canvas, whose cells follow the first one's pixels.
    uvec2 glow_size;
    uint links;
    uint tick;
}
frame;

// The element of `Op::affine2d`: (u, v) goes to u * x_axis + v * y_axis + origin.
struct Transform {
    vec2 x_axis;
    vec2 y_axis;
    vec2 origin;
};

// The curve repeats this many times on its way round.
const float symmetry = 6.0;

// The canvas adds up light as integers, so the order of the additions does not matter.
const float light_unit = 16384.0;

uint glow_start() {
    return frame.size.x * frame.size.y;
}

// Of the way round the curve, from 0 to `tau`.
float progress(uint link) {
    return tau * ((float(link) + 0.5) / float(frame.links));
}
