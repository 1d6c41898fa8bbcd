// The count that lies on the GPU.
#ifndef UPSWEEP_IO_COUNT_GLSL
#define UPSWEEP_IO_COUNT_GLSL

#include "interface/bindings.h"

WORD_VIEW(readonly, count);

// The elements of a dispatch that takes at most `most`, after others took `before`.
uint clamped_count(const uint count, const uint before, const uint most) {
    return min(count - min(count, before), most);
}

uint live_count(const uint before, const uint most) {
    if (!GPU_COUNT) {
        return most;
    }
    return clamped_count(count_words[offset_of(count_binding)], before, most);
}

#endif
