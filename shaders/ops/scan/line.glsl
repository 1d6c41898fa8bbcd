// Where a line of a view lies, and what stands at its ends.
#ifndef UPSWEEP_OPS_SCAN_LINE_GLSL
#define UPSWEEP_OPS_SCAN_LINE_GLSL

#include "interface/lines.h"
#include "io/carry.glsl"
#include "io/sequence.glsl"

uint lines_in_view() {
    uvec4 extents = constants.extents;
    return WHOLE_VIEW ? 1u : extents.x * (extents.y * extents.z * extents.w);
}

// Of the input, and of the output.
uvec2 radices() {
#if UPSWEEP_VALUE_FITS(UPSWEEP_LINE_RADIX_WORDS)
    return uvec2(constants.input_radices, constants.output_radices);
#else
    return uvec2(0u);
#endif
}

// Tiles of scattered lines serve only dense tensors, whose axes need no reversing.
#ifdef HAS_COLUMNS
const bool MAY_HAVE_RADICES = !SCATTERED;
#else
const bool MAY_HAVE_RADICES = true;
#endif

Sequence line_in(const uint line, const uint offset, const uint step, const uvec4 steps,
                 const uint radices) {
    Bounds bounds = Bounds(0u, constants.line_length);
#ifdef HAS_COLUMNS
    if (WHOLE_VIEW) {
        Sequence numbers = sequence_of(0u, 1u, bounds);
        return Sequence(numbers.start, numbers.step, offset, constants.extents, steps, radices);
    }
#endif
    uint place = place_in_view(line, constants.extents, steps, MAY_HAVE_RADICES, radices);
    return sequence_of(offset + place, step, bounds);
}

Sequence input_line(const uint line) {
    return line_in(line, offset_of(input_binding), constants.input_step, constants.input_steps,
                   radices().x);
}

Sequence output_line(const uint line) {
    return line_in(line, offset_of(output_binding), constants.output_step, constants.output_steps,
                   radices().y);
}

Value initial_of_line(const uint line) {
    uint given[WORDS];
    FOR_EACH_WORD(given[i] = constants.initial[i % UPSWEEP_LINE_INITIAL_WORDS])
    return load_initial(constants.initial_from, constants.initial_start + line * WORDS, given);
}

void store_total_of_line(const uint line, const Value total) {
    store_total(constants.total_is, constants.total_start + line * WORDS, total);
}

#endif
