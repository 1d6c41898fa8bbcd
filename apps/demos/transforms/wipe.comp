#version 450

#include "frame.glsl"

layout(std430, binding = 0) writeonly buffer Canvas {
    uint canvas[];
};

void main() {
    uint cell = thread_index();
    if (cell < glow_start() + frame.glow_size.x * frame.glow_size.y) {
        for (uint channel = 0u; channel < 3u; ++channel) {
            canvas[3u * cell + channel] = 0u;
        }
    }
}
