// The constants of all particle kernels, and what they agree on.

#include "../common/demo.glsl"

layout(push_constant) uniform Constants {
    uvec2 size;
    uvec2 tiles;
    uint count;
    uint tick;
    // Ticks since the last frame.
    uint elapsed;
    // In pixels. The buffers have room for the tiles that such a sprite covers.
    float max_radius;
}
frame;

const uint tile_side = 16u;
const uint plumes = 3u;

// A particle as the camera sees it.
struct Sprite {
    vec2 centre;
    // The high half orders sprites from far to near. The low half is the radius, in 1/128 pixels.
    uint nearness_and_radius;
    // The square root of a quarter of the light, and the opacity.
    uint colour;
};

float radius_of(Sprite sprite) {
    return float(sprite.nearness_and_radius & 0xFFFFu) / 128.0;
}

// The first and the last tile that a sprite touches.
uvec4 tiles_under(Sprite sprite) {
    float radius = radius_of(sprite);
    vec4 box = vec4(sprite.centre - radius, sprite.centre + radius) / float(tile_side);
    return uvec4(clamp(box, vec4(0.0), vec4(frame.tiles.xyxy - 1u)));
}

const float focal_length = 1.5;

// The columns point right, down and forward.
mat3 camera_axes() {
    float angle = phase(frame.tick, 2400u) + 0.35;
    vec3 forward = normalize(vec3(-sin(angle), -0.10, -cos(angle)));
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    return mat3(right, cross(forward, right), forward);
}

vec3 camera_position(mat3 axes) {
    return vec3(0.0, 1.25, 0.0) - 5.6 * axes[2];
}

vec3 vent_position(uint plume) {
    float angle = tau * float(plume) / float(plumes);
    return 1.25 * vec3(cos(angle), 0.0, sin(angle));
}

vec3 plume_colour(uint plume) {
    return plume == 0u   ? vec3(1.0, 0.22, 0.03)
           : plume == 1u ? vec3(0.03, 0.40, 0.85)
                         : vec3(0.80, 0.76, 0.74);
}
