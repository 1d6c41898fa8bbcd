#version 450
#extension GL_GOOGLE_include_directive : require

// Copies `count` elements of `constants.inner` words.

#include "lib/config.glsl"

#include "lib/buffers.glsl"
#include "lib/constants.glsl"

void main() {
    uint count = has_flag(FLAG_COUNT_IN_STATE) ? state_words[constants.state_offset + SCRATCH_COUNT]
                                               : constants.count;
    uint threads = gl_NumWorkGroups.x * THREADS;
    for (uint word = gl_GlobalInvocationID.x; word < count * constants.inner; word += threads) {
        output_words[constants.output_offset + word] = input_words[constants.input_offset + word];
    }
}
