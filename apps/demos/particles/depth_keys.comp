#version 450

#include "frame.glsl"

layout(std430, binding = 0) readonly buffer Sprites {
    Sprite sprites[];
};
layout(std430, binding = 1) readonly buffer Count {
    uint sprite_count;
};
layout(std430, binding = 2) writeonly buffer Keys {
    uint keys[];
};

void main() {
    uint index = thread_index();
    if (index < min(sprite_count, frame.count)) {
        keys[index] = sprites[index].nearness_and_radius >> 16u;
    }
}
