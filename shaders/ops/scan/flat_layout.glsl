// A scan's elements lie side by side.
#ifndef UPSWEEP_OPS_SCAN_FLAT_LAYOUT_GLSL
#define UPSWEEP_OPS_SCAN_FLAT_LAYOUT_GLSL

#include "interface/scan.h"
#include "io/carry.glsl"
#include "io/count.glsl"
#include "io/thread_reduce.glsl"
#include "ops/scan/heads.glsl"
#include "prefix/operation.glsl"
#include "prefix/tiles.glsl"

Bounds find_input() {
    uint first = ALIGNS_TILES ? constants.misalignment : 0u;
    return Bounds(first, first + live_count(constants.counted_before, constants.count));
}

Sequence input_sequence() {
    return sequence_of(offset_of(input_binding), INPUT_UNITS, input_bounds);
}

Sequence output_sequence() {
    return sequence_of(offset_of(output_binding), OUTPUT_UNITS, input_bounds);
}

Value initial_value() {
    uint given[WORDS];
    FOR_EACH_WORD(given[i] = constants.initial[i])
    return load_initial(constants.initial_from, 0u, given);
}

Aggregate reduce_input(const Bounds bounds) {
    uint head = SEGMENTED ? last_head(bounds) : NO_HEAD;
    uint first = head != NO_HEAD ? head : bounds.begin;
    return Aggregate(thread_reduce(input_sequence(), bounds, first, thread_index(), THREADS),
                     head != NO_HEAD);
}

void write_total(const Value total) {
    if (constants.total_is != TotalIs_unwanted) {
        wait_before_total(constants.initial_from);
        if (thread_index() == 0u) {
            store_total(constants.total_is, 0u, total);
        }
    }
}

#endif
