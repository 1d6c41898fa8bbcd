#version 450
#extension GL_GOOGLE_include_directive : require

// A view with enough lines to fill the device: each thread walks down its own, with RUNS loads in
// flight.

#include "io/input.glsl"
#include "io/output.glsl"
#include "ops/scan/line.glsl"
#include "quirks.glsl"

void scan_line(const uint line) {
    Sequence source = input_line(line);
    Sequence target = output_line(line);
    Value running = initial_of_line(line);
    [[dont_unroll]] for (uint first = 0u; first < constants.line_length;
                         first += rolled_step(RUNS)) {
        uint last = constants.line_length - first - 1u;
        InputRun runs[RUNS];
        if (INPUT_FILLS_BLOCKS && has_input_blocks(source)) {
            FOR_EACH_RUN(run) {
                runs[run] = load_blocks(source, first, min(run, last));
            }
        } else {
            FOR_EACH_RUN(run) {
                runs[run] = load_items(source, first, min(run, last));
            }
        }
        FOR_EACH_RUN(run) {
            // Loads that only a branch needs would move into it, and wait for each other.
            Value through = combine(running, element_of(runs[run], 0u));
            if (run <= last) {
                OutputRun result;
                set_element(result, 0u, EXCLUSIVE ? running : through);
                store_run(target, first, run, result);
            }
            running = run <= last ? through : running;
        }
    }
    if (constants.total_is != TotalIs_unwanted) {
        store_total(constants.total_is, first_total() + line * WORDS, running);
    }
}

void main() {
    uint threads = gl_NumWorkGroups.x * THREADS;
    [[dont_unroll]] for (uint line = gl_GlobalInvocationID.x; line < line_count();
                         line += threads) {
        scan_line(line);
    }
}
