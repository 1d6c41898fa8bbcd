// All that this folder asks of the operation above it, which defines `initial_value` and
// `reduce_input`.
#ifndef UPSWEEP_PREFIX_OPERATION_GLSL
#define UPSWEEP_PREFIX_OPERATION_GLSL

#include "interface/path.h"
#include "io/sequence.glsl"
#include "operators/element.glsl"

// Consecutive elements, combined.
struct Aggregate {
    Value value;
    // A segment starts among them, and the value covers only the last one. It is then also their
    // inclusive prefix.
    bool restarts;
};

Aggregate unsegmented(const Value value) {
    return Aggregate(value, false);
}

// The value to the left of the first element.
Value initial_value();

// Reads the input within `bounds`. All threads call it together, and their values, combined in
// their order, give its aggregate. `restarts` is the same for all.
Aggregate reduce_input(const Bounds bounds);

Value inclusive_prefix(const Value exclusive_prefix, const Aggregate aggregate) {
    Value inclusive = combine(exclusive_prefix, aggregate.value);
    if (SEGMENTED) {
        if (aggregate.restarts) {
            inclusive = aggregate.value;
        }
    }
    return inclusive;
}

#endif
