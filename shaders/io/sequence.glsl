// Where the elements that a thread works through lie in a buffer. Indices follow the operation's
// direction, and vectors start at multiples of VECTOR_LENGTH.
#ifndef UPSWEEP_IO_SEQUENCE_GLSL
#define UPSWEEP_IO_SEQUENCE_GLSL

#include "interface/bindings.h"
#include "interface/layout.h"
#include "io/view.glsl"
#include "quirks.glsl"

struct Sequence {
    // The unit of index 0, which need not exist, and the units from one index to the next. Both may
    // have wrapped below 0.
    uint start;
    uint step;
#ifdef HAS_COLUMNS
    // With WHOLE_VIEW, those two count elements of this view, which starts at the unit `origin`.
    uint origin;
    uvec4 extents;
    uvec4 steps;
    uint radices;
#endif
};

// The indices that exist.
struct Bounds {
    uint begin;
    uint end;
};

// `offset` is the unit of the element that lies lowest in memory, and `pitch` counts units.
Sequence sequence_of(const uint offset, const uint pitch, const Bounds bounds) {
    Sequence sequence;
    sequence.start = REVERSE ? offset + (bounds.end - 1u) * pitch : offset - bounds.begin * pitch;
    sequence.step = REVERSE ? 0u - pitch : pitch;
    return sequence;
}

uint linear_unit(const Sequence sequence, const uint index) {
    return sequence.start + index * sequence.step;
}

// An element or a vector is addressed as `further` indices past `first`. A thread's vectors then
// differ by constants, and compilers keep one address in a register rather than one for each.
uint unit_at(const Sequence sequence, const uint first, const uint further) {
    uint unit = linear_unit(sequence, first) + further * sequence.step;
#ifdef HAS_COLUMNS
    if (WHOLE_VIEW) {
        return sequence.origin +
               place_in_view(unit, sequence.extents, sequence.steps, true, sequence.radices);
    }
#endif
    return unit;
}

// An aligned vector moves in blocks: quads, or else words of narrow units.
#define FILLS_QUADS(vector_bits) BOTH(BOTH(QUADS, !SCATTERED), (vector_bits) % 128u == 0u)
#define FILLS_BLOCKS(vector_bits, unit_bits) \
    EITHER(FILLS_QUADS(vector_bits),         \
           BOTH(BOTH((unit_bits) < 32u, !SCATTERED), (vector_bits) % 32u == 0u))
// Log2 of its units.
#define BLOCK_SHIFT(vector_bits, unit_bits) \
    ((FILLS_QUADS(vector_bits) ? 2u : 0u) + ((unit_bits) == 8u ? 2u : (unit_bits) == 16u ? 1u : 0u))

uint lowest_unit(const Sequence sequence, const uint first) {
    return linear_unit(sequence, first + (REVERSE ? VECTOR_LENGTH - 1u : 0u));
}

bool lies_in_blocks(const Sequence sequence, const uint element_units, const uint shift) {
    bool aligned = (lowest_unit(sequence, 0u) & ((1u << shift) - 1u)) == 0u;
    if (VECTOR_LENGTH == 1u) {
        return aligned && (sequence.step & ((1u << shift) - 1u)) == 0u;
    }
    return STRIDED ? aligned && sequence.step == (REVERSE ? 0u - element_units : element_units)
                   : aligned;
}

uint first_block(const Sequence sequence, const uint first, const uint further, const uint shift) {
    return uint((int(lowest_unit(sequence, first)) >> shift) +
                (int(further * sequence.step) >> shift));
}

#endif
