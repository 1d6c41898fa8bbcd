// Where a line of a view lies, and what stands at its start.
#ifndef UPSWEEP_OPS_SCAN_LINE_GLSL
#define UPSWEEP_OPS_SCAN_LINE_GLSL

#include "interface/lines.h"
#include "io/carry.glsl"
#include "io/sequence.glsl"

#define view_extents() constants.extents[0]

uint outer_lines() {
    return WHOLE_VIEW ? 1u : view_extents().y * view_extents().z * view_extents().w;
}

#define line_count() (WHOLE_VIEW ? 1u : view_extents().x * outer_lines())

Sequence line_in(const uint line, const uint offset, const uint step, uvec4 steps) {
    Bounds bounds = Bounds(0u, constants.line_length);
#ifdef HAS_COLUMNS
    if (WHOLE_VIEW) {
        Sequence numbers = sequence_of(0u, 1u, bounds);
        return Sequence(numbers.start, numbers.step, offset, view_extents(), steps);
    }
#endif
    return sequence_of(offset + place_in_view(line, view_extents(), steps), step, bounds);
}

#define input_line(line) \
    line_in(line, offset_of(input_role), constants.input_step, constants.input_steps[0])
#define output_line(line) \
    line_in(line, offset_of(output_role), constants.output_step, constants.output_steps[0])

Value initial_of_line(const uint line) {
    uint given[WORDS];
    FOR_EACH_WORD(given[i] = constants.initial[i % line_initial_words / 4u][i % 4u])
    return load_initial(constants.initial_from,
                        offset_of(initial_role) + constants.initial_start + line * WORDS, given);
}

#define first_total() (offset_of(total_role) + constants.total_start)

#endif
