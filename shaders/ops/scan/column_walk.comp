#version 450
#extension GL_GOOGLE_include_directive : require

// A strided axis with enough lines to fill the device: each thread walks down its own, with RUNS
// loads in flight.

#include "interface/column_walk.h"
#include "io/input.glsl"
#include "io/output.glsl"
#include "quirks.glsl"

Sequence line_in(uint offset, uint first_element, uint words) {
    return sequence_of(offset + first_element * words, constants.stride * words,
                       Bounds(0u, constants.line_length));
}

void scan_line(uint line) {
    uint slab = line / constants.stride;
    uint first_element = line + slab * (constants.line_length - 1u) * constants.stride;
    Sequence source = line_in(offset_of(input_role), first_element, INPUT_WORDS);
    Sequence target = line_in(offset_of(output_role), first_element, OUTPUT_WORDS);
    Value running = identity();
    [[dont_unroll]] for (uint first = 0u; first < constants.line_length; first += RUNS) {
        uint left = constants.line_length - first;
        InputRun runs[RUNS];
        FOR_EACH_RUN(run) {
            if (run < left) {
                runs[run] = load_words(source, first, run);
            }
        }
        FOR_EACH_RUN(run) {
            if (run < left) {
                Value through = combine(running, element_of(runs[run], 0u));
                store_element(target, first + run, EXCLUSIVE ? running : through);
                running = through;
            }
        }
    }
}

void main() {
    uint threads = gl_NumWorkGroups.x * THREADS;
    [[dont_unroll]] for (uint line = gl_GlobalInvocationID.x; line < constants.lines;
                         line += threads) {
        scan_line(line);
    }
}
