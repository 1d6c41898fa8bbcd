#version 450
// One entry for each tile that each sprite touches, in the sprites' order.

#include "frame.glsl"

layout(std430, binding = 0) readonly buffer Sprites {
    Sprite sprites[];
};
layout(std430, binding = 1) readonly buffer Ends {
    uint entry_ends[];
};
layout(std430, binding = 2) writeonly buffer Tiles {
    uint entry_tiles[];
};
layout(std430, binding = 3) writeonly buffer Owners {
    uint entry_sprites[];
};

void main() {
    uint index = thread_index();
    if (index >= frame.count) {
        return;
    }
    uint first = index == 0u ? 0u : entry_ends[index - 1u];
    uint entries = entry_ends[index] - first;
    uvec4 box = tiles_under(sprites[index]);
    uint columns = box.z - box.x + 1u;
    for (uint entry = 0u; entry < entries; ++entry) {
        uvec2 tile = box.xy + uvec2(entry % columns, entry / columns);
        entry_tiles[first + entry] = tile.y * frame.tiles.x + tile.x;
        entry_sprites[first + entry] = index;
    }
}
