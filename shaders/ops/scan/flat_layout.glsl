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

// The dispatch's elements before the first that is scanned.
uint skipped_elements() {
#ifdef HAS_HEADS
    if (BY_OFFSETS) {
        return in_segments.begin;
    }
#endif
    return 0u;
}

Bounds find_input() {
    uint first = ALIGNS_TILES ? constants.misalignment : 0u;
#ifdef HAS_HEADS
    if (BY_OFFSETS) {
        find_segments();
        first = ALIGNS_TILES ? (first + in_segments.begin) % VECTOR_LENGTH : 0u;
        return Bounds(first, first + in_segments.end - in_segments.begin);
    }
#endif
    return Bounds(first, first + live_count(constants.counted_before, constants.count));
}

Sequence input_sequence() {
    return sequence_of(INPUT_START(constants.counted_before) + skipped_elements() * INPUT_UNITS,
                       INPUT_UNITS, input_bounds);
}

Sequence output_sequence() {
#ifdef CUSTOM_STORE
    return sequence_of(constants.counted_before, 1u, input_bounds);
#else
    return sequence_of(offset_of(output_binding) + skipped_elements() * OUTPUT_UNITS, OUTPUT_UNITS,
                       input_bounds);
#endif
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
        wait_before_total(constants.initial_from == InitialFrom_total);
        if (thread_index() == 0u) {
            store_total(constants.total_is, 0u, total);
        }
    }
}

#endif
