// Keeps the sprites that can be seen. `Sprite` is that of frame.glsl.

struct Sprite {
    vec2 centre;
    uint nearness_and_radius;
    uint colour;
};

layout(std430, binding = 0) readonly buffer Sprites {
    Sprite sprites[];
};
layout(push_constant) uniform Picture {
    uvec2 size;
};

bool keep(uint index) {
    Sprite sprite = sprites[index];
    vec2 half_size = 0.5 * vec2(size);
    float radius = float(sprite.nearness_and_radius & 0xFFFFu) / 128.0;
    bool on_screen = all(lessThan(abs(sprite.centre - half_size), half_size + radius));
    return on_screen && sprite.colour >> 24u != 0u;
}
