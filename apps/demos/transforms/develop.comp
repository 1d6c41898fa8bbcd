#version 450
// Turns the canvas and its glow into pixels.

#include "frame.glsl"

layout(std430, binding = 0) readonly buffer Canvas {
    uint canvas[];
};
layout(std430, binding = 1) writeonly buffer Pixels {
    uint pixels[];
};

vec3 light_in(uint cell) {
    return vec3(canvas[3u * cell], canvas[3u * cell + 1u], canvas[3u * cell + 2u]) / light_unit;
}

// A quadratic B-spline through the coarse cells, which hides their edges.
vec3 glow_at(vec2 pixel) {
    vec2 cells_per_pixel = vec2(frame.glow_size) / vec2(frame.size);
    vec2 position = pixel * cells_per_pixel;
    vec2 within = fract(position);
    vec2 before = 0.5 * (1.0 - within) * (1.0 - within);
    vec2 after = 0.5 * within * within;
    vec2 weights[3] = vec2[3](before, 1.0 - before - after, after);
    vec3 glow = vec3(0.0);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            uvec2 cell = uvec2(
                clamp(ivec2(position) + ivec2(x, y) - 1, ivec2(0), ivec2(frame.glow_size) - 1));
            glow += weights[x].x * weights[y].y *
                    light_in(glow_start() + cell.y * frame.glow_size.x + cell.x);
        }
    }
    return glow * cells_per_pixel.x * cells_per_pixel.y;
}

void main() {
    uint index = thread_index();
    if (index < glow_start()) {
        vec2 pixel = vec2(index % frame.size.x, index / frame.size.x) + 0.5;
        vec3 night = vec3(0.002, 0.003, 0.007);
        pixels[index] = to_pixel(night + light_in(index) + 0.35 * glow_at(pixel));
    }
}
