#version 450
// [setup]
layout(local_size_x = 64) in;

#define UPSWEEP_THREADS 64
#define UPSWEEP_VALUE uint
#define UPSWEEP_IDENTITY 0u
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#include "upsweep/workgroup.glsl"
// [/setup]

const int tile_side = 16;

layout(push_constant) uniform Constants {
    uint triangles;
};
layout(std430, binding = 0) readonly buffer Corners {
    ivec2 corners[];
};
// Each tile has room for all triangles. An entry is a triangle, and the pixels before it.
layout(std430, binding = 1) writeonly buffer Lists {
    uvec2 lists[];
};
// Each tile's triangles and pixels.
layout(std430, binding = 2) writeonly buffer Totals {
    uvec2 totals[];
};

// The pixels of the triangle's bounding box that lie in this workgroup's tile.
uint pixels_of(uint triangle) {
    ivec2 a = corners[3u * triangle];
    ivec2 b = corners[3u * triangle + 1u];
    ivec2 c = corners[3u * triangle + 2u];
    ivec2 origin = ivec2(gl_WorkGroupID.xy) * tile_side;
    ivec2 size = clamp(max(a, max(b, c)) - origin, 0, tile_side) -
                 clamp(min(a, min(b, c)) - origin, 0, tile_side);
    return uint(size.x * size.y);
}

void main() {
    uint tile = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uvec2 done = uvec2(0u);
    for (uint first = 0u; first < triangles; first += 64u) {
        // Threads past the end make the calls too, and bring nothing.
        uint triangle = first + upsweep_thread_index();
        uint pixels = triangle < triangles ? pixels_of(triangle) : 0u;

        uvec2 batch;
        uint rank = upsweep_rank(pixels > 0u, batch.x);
        uint before = upsweep_exclusive_scan(pixels, batch.y);
        if (pixels > 0u) {
            lists[tile * triangles + done.x + rank] = uvec2(triangle, done.y + before);
        }
        done += batch;
    }
    if (upsweep_thread_index() == 0u) {
        totals[tile] = done;
    }
}
