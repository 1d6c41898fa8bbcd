// Scans the totals of a tile's vectors in shared memory.
//
// Thread t has the vectors at the positions t, t + threads and so on. It rakes a strip of as many
// consecutive positions, one after the other, and the workgroup then scans the strips' totals.
#ifndef UPSWEEP_COLLECTIVE_RAKING_GLSL
#define UPSWEEP_COLLECTIVE_RAKING_GLSL

#include "collective/workgroup_scan.glsl"
#include "interface/tile_scan.h"

const uint RAKING_THREADS = TILE_ALGORITHM == TileAlgorithm_raking ? THREADS : 0u;

// Each vector's total, and later what precedes it in its strip. A spare place after each strip
// avoids bank conflicts. Both arrays have room for one more strip to start.
SHARED_VALUES(raked, ((VECTORS_PER_THREAD + 1u) * RAKING_THREADS + 1u))
SHARED_VALUES(before_strip, (RAKING_THREADS + 1u))

#ifdef HAS_COLUMNS
const bool WHOLE_STRIPS = false;
#else
const bool WHOLE_STRIPS = THREADS % VECTORS_PER_THREAD == 0u;
#endif

// The strip in which vector `v` of a thread lies. It is spelled so that a thread's vectors lie a
// fixed distance apart, where they can.
uint strip_of(const uint thread, const uint v) {
    return WHOLE_STRIPS ? thread / VECTORS_PER_THREAD + v * (thread_count() / VECTORS_PER_THREAD)
                        : (thread + v * thread_count()) / VECTORS_PER_THREAD;
}

uint strip_place(const uint thread, const uint v) {
    return in_column(strip_of(thread, v), thread_count());
}

uint raked_place(const uint position, const uint strip) {
    return in_column(position + strip, (VECTORS_PER_THREAD + 1u) * thread_count());
}

uint vector_place(const uint thread, const uint v) {
    return raked_place(thread + v * thread_count(), strip_of(thread, v));
}

// Gives the total of this thread's strip.
Value rake_strip() {
    barrier();
    Value strip = identity();
    if (!IS_SPARE) {
        FOR_EACH_VECTOR(i) {
            uint place = raked_place(thread_rank() * VECTORS_PER_THREAD + i, thread_rank());
            Value total = get_raked(place);
            put_raked(place, strip);
            strip = i == 0u ? total : combine(strip, total);
        }
    }
    return strip;
}

// What precedes a vector in the tile.
Value raked_before(const uint thread, const uint v) {
    return combine(get_before_strip(strip_place(thread, v)), get_raked(vector_place(thread, v)));
}

#endif
