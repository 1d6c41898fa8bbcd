#version 450
// A workgroup paints one tile's sprites over the floor, in their order. A thread has two pixels.

#include "frame.glsl"

layout(std430, binding = 0) readonly buffer Sprites {
    Sprite sprites[];
};
layout(std430, binding = 1) readonly buffer Owners {
    uint entry_sprites[];
};
layout(std430, binding = 2) readonly buffer Starts {
    uint tile_starts[];
};
layout(std430, binding = 3) writeonly buffer Pixels {
    uint pixels[];
};

const uint batch_size = 128u;
shared Sprite batch[batch_size];

vec3 background(uvec2 pixel) {
    mat3 axes = camera_axes();
    vec2 screen = (vec2(pixel) + 0.5 - 0.5 * vec2(frame.size)) / float(frame.size.y);
    vec3 ray = axes * vec3(screen, focal_length);
    vec3 sky = vec3(0.010, 0.013, 0.026) * exp(-3.0 * dot(screen, screen));
    vec3 eye = camera_position(axes);
    vec3 ground = eye - ray * (eye.y / min(ray.y, -0.001));
    vec3 glow = vec3(0.0);
    for (uint plume = 0u; plume < plumes; ++plume) {
        vec2 apart = ground.xz - vent_position(plume).xz;
        float spread = 1.0 + 22.0 * dot(apart, apart);
        glow += plume_colour(plume) * (0.5 / (spread * sqrt(spread)));
    }
    return sky + glow;
}

vec3 paint(vec3 under, Sprite sprite, uvec2 pixel) {
    vec2 apart = (vec2(pixel) + 0.5 - sprite.centre) / radius_of(sprite);
    float cover = max(1.0 - dot(apart, apart), 0.0);
    vec4 colour = unpackUnorm4x8(sprite.colour);
    return mix(under, 4.0 * colour.rgb * colour.rgb, colour.a * cover * cover);
}

void store(uvec2 pixel, vec3 light) {
    if (all(lessThan(pixel, frame.size))) {
        pixels[pixel.y * frame.size.x + pixel.x] = to_pixel(light);
    }
}

void main() {
    // Spare workgroups repeat the last tile, since no barrier may follow a return.
    uint tile = min(workgroup_index(), frame.tiles.x * frame.tiles.y - 1u);
    uint thread = gl_LocalInvocationIndex;
    uvec2 upper = uvec2(tile % frame.tiles.x, tile / frame.tiles.x) * tile_side +
                  uvec2(thread % tile_side, thread / tile_side);
    uvec2 lower = upper + uvec2(0u, tile_side / 2u);
    vec3 upper_light = background(upper);
    vec3 lower_light = background(lower);

    uint end = tile_starts[tile + 1u];
    for (uint first = tile_starts[tile]; first < end; first += batch_size) {
        uint loaded = min(end - first, batch_size);
        if (thread < loaded) {
            batch[thread] = sprites[entry_sprites[first + thread]];
        }
        barrier();
        for (uint index = 0u; index < loaded; ++index) {
            Sprite sprite = batch[index];
            upper_light = paint(upper_light, sprite, upper);
            lower_light = paint(lower_light, sprite, lower);
        }
        barrier();  // Everyone has read this batch before the next replaces it.
    }
    store(upper, upper_light);
    store(lower, lower_light);
}
