// Where the elements that a thread works through lie in a buffer. Indices follow the operation's
// direction, and runs start at multiples of RUN_LENGTH.
#ifndef UPSWEEP_IO_SEQUENCE_GLSL
#define UPSWEEP_IO_SEQUENCE_GLSL

#include "quirks.glsl"

struct Sequence {
    // The word of index 0, which need not exist, and the words from one index to the next. Both may
    // have wrapped below 0.
    uint start;
    uint step;
};

// The indices that exist.
struct Bounds {
    uint begin;
    uint end;
};

// `offset` is the word of the element that lies lowest in memory, and `pitch` counts words.
Sequence sequence_of(uint offset, uint pitch, Bounds bounds) {
    if (REVERSE) {
        return Sequence(offset + (bounds.end - 1u) * pitch, 0u - pitch);
    }
    return Sequence(offset - bounds.begin * pitch, pitch);
}

#define word_at(sequence, index) ((sequence).start + (index) * (sequence).step)

// Whether every run of a sequence of elements this wide is made of whole quads.
#define fills_quads(words) both(both(QUADS, !STRIDED), RUN_LENGTH*(words) % 4u == 0u)
#define lowest_word(sequence, first) word_at(sequence, (first) + (REVERSE ? RUN_LENGTH - 1u : 0u))
#define is_aligned(sequence) (lowest_word(sequence, 0u) % 4u == 0u)

// A run is addressed as `further` indices past the one at `first`. A thread's runs then differ by
// constants, and compilers keep one address in a register rather than one for each.
uint first_quad(Sequence sequence, uint first, uint further) {
    return uint((int(lowest_word(sequence, first)) >> 2) + (int(further * sequence.step) >> 2));
}

#endif
