#version 450
// How many tiles each sprite touches. Culled ones touch none.

#include "frame.glsl"

layout(std430, binding = 0) readonly buffer Sprites {
    Sprite sprites[];
};
layout(std430, binding = 1) readonly buffer Count {
    uint sprite_count;
};
layout(std430, binding = 2) writeonly buffer Counts {
    uint tile_counts[];
};

void main() {
    uint index = thread_index();
    if (index < sprite_count) {
        uvec4 box = tiles_under(sprites[index]);
        tile_counts[index] = (box.z - box.x + 1u) * (box.w - box.y + 1u);
    } else if (index < frame.count) {
        tile_counts[index] = 0u;
    }
}
