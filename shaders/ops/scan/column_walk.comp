#version 450
#extension GL_GOOGLE_include_directive : require

// A view with enough lines to fill the device: each thread walks down its own, with
// ITEMS_PER_THREAD loads in flight.

#include "io/input.glsl"
#include "io/output.glsl"
#include "ops/scan/line.glsl"
#include "quirks.glsl"

void scan_line(const uint line) {
    Sequence source = input_line(line);
    Sequence target = output_line(line);
    Value running = initial_of_line(line);
    [[dont_unroll]] for (uint first = 0u; first < constants.line_length;
                         first += rolled(ITEMS_PER_THREAD)) {
        uint last = constants.line_length - first - 1u;
        InputVector loaded[ITEMS_PER_THREAD];
        if (INPUT_FILLS_BLOCKS && has_input_blocks(source)) {
            FOR_EACH_ITEM(item) {
                loaded[item] = load_blocks(source, first, min(item, last));
            }
        } else {
            FOR_EACH_ITEM(item) {
                loaded[item] = load_units(source, first, min(item, last));
            }
        }
        FOR_EACH_ITEM(item) {
            // Loads that only a branch needs would move into it, and wait for each other.
            Value through = combine(running, element_of(loaded[item], 0u));
            if (item <= last) {
                OutputVector result;
                set_element(result, 0u, EXCLUSIVE ? running : through);
                store_vector(target, first, item, result);
            }
            running = item <= last ? through : running;
        }
    }
    if (constants.total_is != TotalIs_unwanted) {
        store_total_of_line(line, running);
    }
}

void main() {
    uint threads = gl_NumWorkGroups.x * THREADS;
    [[dont_unroll]] for (uint line = gl_GlobalInvocationID.x; line < lines_in_view();
                         line += threads) {
        scan_line(line);
    }
}
