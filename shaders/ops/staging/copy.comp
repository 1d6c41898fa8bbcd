#version 450
#extension GL_GOOGLE_include_directive : require

// Copies elements from the input to the output.

#include "interface/copy.h"
#include "interface/workgroup.h"
#include "io/count.glsl"

WORD_VIEW(readonly, input);
WORD_VIEW(writeonly, output);

void main() {
    uint words = live_count(0u, constants.count) * constants.element_words;
    uint threads = gl_NumWorkGroups.x * THREADS;
    [[dont_unroll]] for (uint word = gl_GlobalInvocationID.x; word < words; word += threads) {
        output_words[offset_of(output_binding) + word] =
            min(input_words[offset_of(input_binding) + word], constants.ceiling);
    }
}
