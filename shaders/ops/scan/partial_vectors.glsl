// The vectors that the input's start or end cuts. Only the first and the last tile have any, so
// they are taken item by item, in rolled loops.
#ifndef UPSWEEP_OPS_SCAN_PARTIAL_VECTORS_GLSL
#define UPSWEEP_OPS_SCAN_PARTIAL_VECTORS_GLSL

#include "io/thread_reduce.glsl"
#include "ops/scan/results.glsl"
#include "ops/scan/vectors.glsl"

// A value for the vector before a thread's full ones, and for the one after them.
struct PartialVectors {
    Value leading;
    Value trailing;
};

PartialVectors reduce_partial_vectors(const Vectors own) {
    PartialVectors totals = PartialVectors(identity(), identity());
    FOR_EACH_PARTIAL_VECTOR(v, own) {
        Value total = reduce_elements(own.source, bounds_of_vector(own, v));
        if (v < own.first_full) {
            totals.leading = total;
        } else {
            totals.trailing = total;
        }
    }
    return totals;
}

// Of a vector that is not full. Past the input's end, that is the identity.
Value partial_total(const Vectors own, const uint v, const PartialVectors totals) {
    return v == own.end_of_full ? totals.trailing : v == 0u ? totals.leading : identity();
}

// Call it for each vector in turn.
void save_prefix_if_partial(const Vectors own, const uint v, const Value prefix,
                            inout PartialVectors prefixes) {
    prefixes.leading = v == 0u ? prefix : prefixes.leading;
    prefixes.trailing = v == 0u || v == own.end_of_full ? prefix : prefixes.trailing;
}

Value saved_prefix(const Vectors own, const uint v, const PartialVectors prefixes) {
    return v < own.first_full ? prefixes.leading : prefixes.trailing;
}

void store_partial_vectors(const Vectors own, const Sequence target,
                           const PartialVectors prefixes) {
    FOR_EACH_PARTIAL_VECTOR(v, own) {
        Value running = saved_prefix(own, v, prefixes);
        Bounds bounds = bounds_of_vector(own, v);
        [[dont_unroll]] for (uint index = bounds.begin; index < bounds.end; index += rolled(1u)) {
            Value inclusive = combine(running, load_element(own.source, index));
            store_result(target, index, running, inclusive);
            running = inclusive;
        }
    }
}

#endif
