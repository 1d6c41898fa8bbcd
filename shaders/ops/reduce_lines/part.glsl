// What a group reduces at one time, and where lines lie.
#ifndef UPSWEEP_OPS_REDUCE_LINES_PART_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_PART_GLSL

#include "interface/reduce_lines.h"
#include "io/input.glsl"

bool has_duty(const uint duty) {
    return (constants.duties & duty) != 0u;
}

bool is_second_dispatch() {
    return !GATHERS && has_duty(takes_partials);
}

uint wanted_group_size() {
    return constants.group_shape & ((1u << group_columns_shift) - 1u);
}

uvec2 radices() {
#if UPSWEEP_VALUE_FITS(UPSWEEP_REDUCE_RADIX_WORDS)
    return uvec2(constants.radices[0], constants.radices[1]);
#else
    return uvec2(0u);
#endif
}

const bool BY_SEGMENTS = RESULT_FOR == ResultFor_segment;
const bool JOINS_LINES = RESULT_FOR == ResultFor_all_lines;
const uint NONE = 0xFFFFFFFFu;

// One of the equal shares in which several groups reduce a line.
struct Share {
    uint number;
    uint count;
};

const Share ONLY_SHARE = Share(0u, 1u);

struct Part {
    // NONE if there is nothing to do.
    uint line;
    Sequence elements;
    // Of the line's elements, or with `takes_partials` of its chunks.
    Bounds bounds;
    Share share;
    // The cell of the scratch that takes a partial result. NONE if the part ends the line.
    uint cell;
};

Part no_part() {
    return Part(NONE, Sequence(0u, 0u), Bounds(0u, 0u), ONLY_SHARE, NONE);
}

// Joined lines give one result.
uint result_lines() {
    return JOINS_LINES ? 1u : constants.lines;
}

uint result_length() {
    return JOINS_LINES ? constants.lines * constants.line_length : constants.line_length;
}

uint start_of_line(const uint line, const uint inner_stride, const uint outer_stride) {
    uint outer = BY_SEGMENTS ? 0u : line / constants.inner_lines;
    return outer * outer_stride + (line - outer * constants.inner_lines) * inner_stride;
}

Sequence elements_from(const uint start) {
    return Sequence(INPUT_START(constants.first_index) + start,
                    STRIDED ? constants.input_step : INPUT_UNITS);
}

Sequence elements_of_line(const uint line) {
    return elements_from(start_of_line(line, constants.input_inner, constants.input_outer));
}

// The same elements from `index` on, or of joined lines only that one.
Sequence skip_to(Sequence elements, uint index) {
    if (JOINS_LINES) {
        uint line = index / constants.line_length;
        elements = elements_of_line(line);
        index = reverse_digits(index - line * constants.line_length, radices().x);
    }
    return Sequence(linear_unit(elements, index), elements.step);
}

#endif
