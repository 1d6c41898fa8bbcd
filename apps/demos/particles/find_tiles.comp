#version 450
// Where each tile's entries start in the sorted list, and where the last one's end.

#include "frame.glsl"

layout(std430, binding = 0) readonly buffer Tiles {
    uint entry_tiles[];
};
layout(std430, binding = 1) readonly buffer Count {
    uint entry_count;
};
layout(std430, binding = 2) writeonly buffer Starts {
    uint tile_starts[];
};

void main() {
    uint tile = thread_index();
    if (tile > frame.tiles.x * frame.tiles.y) {
        return;
    }
    uint low = 0u;
    uint high = entry_count;
    while (low < high) {
        uint middle = low + (high - low) / 2u;
        if (entry_tiles[middle] < tile) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    tile_starts[tile] = low;
}
