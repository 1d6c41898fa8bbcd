// A scan's elements lie along the lines of a view. Each column of a workgroup has a line.
#ifndef UPSWEEP_OPS_SCAN_LINES_LAYOUT_GLSL
#define UPSWEEP_OPS_SCAN_LINES_LAYOUT_GLSL

#include "collective/columns.glsl"
#include "io/thread_reduce.glsl"
#include "ops/scan/line.glsl"
#include "prefix/line_sets.glsl"
#include "prefix/operation.glsl"

Bounds find_input() {
    divide_into_line_sets(lines_in_view());
    return Bounds(0u, constants.line_length);
}

Sequence input_sequence() {
    return input_line(own_line);
}

Sequence output_sequence() {
    return output_line(recomputed(own_line, 2u));
}

Value initial_value() {
    return initial_of_line(min(own_line, line_count - 1u));
}

Aggregate reduce_input(const Bounds bounds) {
    Bounds own = Bounds(bounds.begin, HAS_LINE ? bounds.end : bounds.begin);
    return Aggregate(thread_reduce(input_sequence(), own, own.begin, column.rank, column.threads),
                     false);
}

void write_total(const Value total) {
    if (constants.total_is != TotalIs_unwanted) {
        wait_before_total(constants.initial_from == InitialFrom_total);
        if (column.rank == 0u && HAS_LINE) {
            store_total_of_line(own_line, total);
        }
    }
}

#endif
