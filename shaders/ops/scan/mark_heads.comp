#version 450
#extension GL_GOOGLE_include_directive : require

// Turns the offsets of segments into marks, so that their scan is one with head flags. One dispatch
// clears the marks, and the next sets them.

#include "interface/mark_heads.h"
#include "interface/marks.h"
#include "interface/workgroup.h"
#include "io/count.glsl"

WORD_VIEW(readonly, input);
WORD_VIEW(READWRITE, output);

uint offset_at(const uint segment) {
    return min(input_words[offset_of(input_binding) + segment], constants.elements);
}

void main() {
    uint marks = offset_of(output_binding);
    uint thread = gl_GlobalInvocationID.x;
    uint threads = gl_NumWorkGroups.x * THREADS;
    if (constants.cleared_words != 0u) {
        [[dont_unroll]] for (uint word = thread; word < constants.cleared_words; word += threads) {
            output_words[marks + word] = 0u;
        }
        return;
    }
    uint segments = live_count(0u, constants.segments);
    if (thread == 0u) {
        output_words[marks + marked_begin] = offset_at(0u);
        output_words[marks + marked_end] = max(offset_at(segments), offset_at(0u));
    }
    [[dont_unroll]] for (uint segment = thread; segment < segments; segment += threads) {
        uint head = offset_at(segment);
        if (head < offset_at(segment + 1u)) {
            atomicOr(output_words[marks + marked_heads + head / 32u], 1u << head % 32u);
        }
    }
}
