// A thread's vectors in a tile, and their loads.
//
// Full vectors take the fast code, which is unrolled where they stay in registers. A partial one,
// which the input's start or end cuts, is read item by item in a rolled loop.
#ifndef UPSWEEP_OPS_SCAN_VECTORS_GLSL
#define UPSWEEP_OPS_SCAN_VECTORS_GLSL

#include "collective/tile_scan.glsl"
#include "io/input.glsl"
#include "prefix/tiles.glsl"
#include "quirks.glsl"

struct Vectors {
    Sequence source;
    Bounds bounds;
    // The index of the first vector's first item, and the indices from one vector to the next.
    uint first;
    uint spacing;
    // The full ones. `first_full` is 1 if the first vector begins before the input, and else 0.
    uint first_full;
    uint end_of_full;
};

Vectors vectors_in_tile(const uint tile, const Sequence source) {
    Vectors own;
    own.source = source;
    own.bounds = Bounds(input_bounds.begin, HAS_LINE ? input_bounds.end : 0u);
    own.first = tile * tile_length() + first_position() * VECTOR_LENGTH;
    own.spacing = position_step() * VECTOR_LENGTH;
    uint room = own.bounds.end - min(own.first + VECTOR_LENGTH - 1u, own.bounds.end);
    own.end_of_full = quotient(room + own.spacing - 1u, own.spacing);
    own.first_full = ALIGNS_TILES ? min(uint(own.first < own.bounds.begin), own.end_of_full) : 0u;
    return own;
}

// Both give `own` unchanged, but hide that from the compiler. It then recomputes addresses and
// bounds, rather than keep them in registers from one step to the next.
Vectors recomputed_for_totals(Vectors own) {
    own.end_of_full = recomputed(own.end_of_full, 1u);
    return own;
}

Vectors recomputed_for_store(Vectors own) {
    own.first = recomputed(own.first, 2u);
    own.end_of_full = recomputed(own.end_of_full, 2u);
    return own;
}

bool is_full(const Vectors own, const uint v) {
    return v < own.end_of_full && (v != 0u || own.first_full == 0u);
}

bool has_full_vectors(const Vectors own) {
    return own.first_full < own.end_of_full;
}

// A thread has up to two partial vectors: its first, and the one after its full ones.
const bool HAS_PARTIAL_VECTORS = EITHER(VECTOR_LENGTH > 1u, ALIGNS_TILES);
#define FOR_EACH_PARTIAL_VECTOR(v, own)                                                    \
    if (HAS_PARTIAL_VECTORS) [[dont_unroll]]                                               \
        for (uint v = own.first_full != 0u ? 0u : own.end_of_full; v < VECTORS_PER_THREAD; \
             v = v < own.first_full ? own.end_of_full : VECTORS_PER_THREAD)

// The indices of a vector that lie in the input.
Bounds bounds_of_vector(const Vectors own, const uint v) {
    uint first = own.first + v * own.spacing;
    return Bounds(max(first, own.bounds.begin), min(first + VECTOR_LENGTH, own.bounds.end));
}

// The indices from the first vector to the full one that lies nearest to `v`. Loads under a
// condition would spill, so that one is loaded in the place of a vector that is not full.
uint to_full_vector(const Vectors own, const uint v) {
    return (v == 0u ? own.first_full : min(v, own.end_of_full - 1u)) * own.spacing;
}

// GLSL cannot pass an array whose size is a parameter.
InputVector loaded[IN_REGISTERS ? VECTORS_PER_THREAD : 1u];

void load_vectors(const Vectors own) {
    if (!IN_REGISTERS) {
        return;
    }
    if (!has_full_vectors(own)) {
        return;
    }
    if (INPUT_FILLS_BLOCKS) {
        if (has_input_blocks(own.source)) {
            FOR_EACH_VECTOR(v) {
                loaded[v] = load_blocks(own.source, own.first, to_full_vector(own, v));
            }
            return;
        }
    }
    FOR_EACH_VECTOR(v) {
        loaded[v] = load_units(own.source, own.first, to_full_vector(own, v));
    }
}

// From the registers, or else read once more.
InputVector full_vector(const Vectors own, const uint v) {
    if (!IN_REGISTERS) {
        return load_vector(own.source, own.first, v * own.spacing);
    }
    InputVector vector = loaded[v];
#ifdef HAS_FORMATS
    if (NARROW_INPUT) {
        // Or else compilers keep the widened items from the totals, each in a register.
        [[unroll]] for (uint i = 0u; i < DIVIDE_UP(INPUT_VECTOR_BITS, 32u); ++i) {
            vector.words[i] = recomputed(vector.words[i], 2u);
        }
    }
#endif
    return vector;
}

#endif
