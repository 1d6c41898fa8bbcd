// What a dispatch carries in and out: its initial value, and its total.
#ifndef UPSWEEP_IO_CARRY_GLSL
#define UPSWEEP_IO_CARRY_GLSL

#include "interface/carries.h"
#include "io/format.glsl"

WORD_VIEW(readonly, initial);
WORD_VIEW(READWRITE, total);

// `given` is the value in the constants, and `first` the word where it would lie in a range.
Value load_initial(const uint from, const uint first, uint given[WORDS]) {
    if (from == InitialFrom_identity) {
        return identity();
    }
    uint offset = offset_of(initial_binding) + first;
    if (from == InitialFrom_range) {
        FOR_EACH_WORD(given[i] = initial_words[offset + i])
    } else if (from == InitialFrom_total) {
        FOR_EACH_WORD(given[i] = total_words[offset + i])
    }
    return from_stored(unpack(given));
}

// The total may replace the count, or an initial value that all threads have read. They call this
// together, before one of them stores it.
void wait_before_total(const bool replaces_initial) {
    if (GPU_COUNT || replaces_initial) {
        groupMemoryBarrier();
        barrier();
    }
}

void store_total(const uint total_is, const uint first, Value total) {
    if (total_is == TotalIs_identity) {
        total = identity();
    }
#ifdef HAS_NARROW_OUTPUT
    if (SATURATES) {
        total = saturated(total);
    }
#endif
    uint words[WORDS];
    pack(to_stored(total), words);
    FOR_EACH_WORD(total_words[offset_of(total_binding) + first + i] = words[i])
}

#endif
