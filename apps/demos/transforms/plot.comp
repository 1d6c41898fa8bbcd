#version 450
// Each link draws a piece of a braid in its own coordinates. Its composed transform places it.

#include "frame.glsl"

layout(std430, binding = 0) readonly buffer Chain {
    Transform chain[];
};
layout(std430, binding = 1) readonly buffer Bounds {
    vec4 bounds;
};
layout(std430, binding = 2) buffer Canvas {
    uint canvas[];
};

const uint strands = 3u;

// Shares the light among the four nearest cells of a grid that covers the picture.
void add_light(uint grid_start, uvec2 grid_size, vec2 pixel, vec3 light) {
    vec2 position = pixel * vec2(grid_size) / vec2(frame.size) - 0.5;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 cell = ivec2(floor(position)) + ivec2(corner & 1, corner >> 1);
        if (all(lessThan(uvec2(cell), grid_size))) {
            vec2 share = 1.0 - abs(position - vec2(cell));
            uvec3 amount = uvec3(light * (light_unit * share.x * share.y) + 0.5);
            uint first = 3u * (grid_start + uint(cell.y) * grid_size.x + uint(cell.x));
            atomicAdd(canvas[first], amount.r);
            atomicAdd(canvas[first + 1u], amount.g);
            atomicAdd(canvas[first + 2u], amount.b);
        }
    }
}

// From gold in the middle, through rose, to blue at the rim.
vec3 colour_at(float radius) {
    vec3 inner = mix(vec3(1.0, 0.55, 0.10), vec3(1.0, 0.10, 0.22), smoothstep(0.3, 0.62, radius));
    return mix(inner, vec3(0.08, 0.42, 1.0), smoothstep(0.6, 0.9, radius));
}

void main() {
    uint link = thread_index();
    if (link >= frame.links) {
        return;
    }
    vec2 middle = 0.5 * (bounds.xy - bounds.zw);
    float extent = max(0.5 * max(bounds.x + bounds.z, bounds.y + bounds.w), 1e-6);
    float half_side = 0.46 * float(min(frame.size.x, frame.size.y));
    Transform placed = chain[link];
    vec2 spine = (placed.origin - middle) / extent;
    float link_pixels = min(half_side / (extent * float(frame.links)), 4.0);

    float at = symmetry * progress(link);
    float pulse = pow(0.501 + 0.5 * cos(2.0 * at - phase(frame.tick, 300u)), 24.0);
    vec3 light = (colour_at(length(spine)) * (1.3 + 2.0 * pulse) + 0.3 * pulse) * link_pixels;
    vec2 centre = 0.5 * vec2(frame.size);
    for (uint strand = 0u; strand < strands; ++strand) {
        float twist = 52.0 * at + tau * float(strand) / float(strands) - phase(frame.tick, 120u);
        vec2 point = spine + 0.011 * sin(twist) * placed.y_axis;
        add_light(0u, frame.size, centre + half_side * point, light * (0.6 + 0.4 * cos(twist)));
    }
    add_light(glow_start(), frame.glow_size, centre + half_side * spine, light);
}
