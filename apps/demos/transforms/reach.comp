#version 450
// How far each link reaches in four directions. The maxima are the curve's bounding box.

#include "frame.glsl"

layout(std430, binding = 0) readonly buffer Chain {
    Transform chain[];
};
layout(std430, binding = 1) writeonly buffer Reaches {
    vec4 reaches[];
};

void main() {
    uint link = thread_index();
    if (link < frame.links) {
        reaches[link] = vec4(chain[link].origin, -chain[link].origin);
    }
}
