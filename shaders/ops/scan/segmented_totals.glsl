// The totals of a thread's vectors, each from its last head on.
#ifndef UPSWEEP_OPS_SCAN_SEGMENTED_TOTALS_GLSL
#define UPSWEEP_OPS_SCAN_SEGMENTED_TOTALS_GLSL

#include "ops/scan/heads.glsl"
#include "ops/scan/segmented_value.glsl"
#include "ops/scan/vectors.glsl"

Aggregate total_of_full_vector(InputVector items, const uint heads) {
    Value total = element_of(items, 0u);
    [[unroll]] for (uint e = 1u; e < VECTOR_LENGTH; ++e) {
        total = continue_with(total, element_of(items, e), is_head(heads, e));
    }
    return Aggregate(total, heads != 0u);
}

Aggregate total_of_partial_vector(const Vectors own, const uint v, const uint heads) {
    Aggregate total = unsegmented(identity());
    Bounds bounds = bounds_of_vector(own, v);
    [[dont_unroll]] for (uint index = bounds.begin; index < bounds.end; index += rolled(1u)) {
        if (starts_segment(heads, index)) {
            total = Aggregate(identity(), true);
        }
        total.value = combine(total.value, load_element(own.source, index));
    }
    return total;
}

// Gives them to the workgroup's scan. Gives a bit for each vector that holds a head.
uint reduce_segmented_vectors(Vectors own, const uvec2 heads) {
    Aggregate none = unsegmented(identity());
    Aggregate first_total = none;
    Aggregate last_total = none;
    FOR_EACH_PARTIAL_VECTOR(v, own) {
        Aggregate total = total_of_partial_vector(own, v, heads_in_vector(heads, v));
        if (v < own.first_full) {
            first_total = total;
        } else {
            last_total = total;
        }
    }
    own = recomputed_for_totals(own);
    uint with_heads = 0u;
    FOR_EACH_VECTOR(v) {
        Aggregate total = v == own.end_of_full ? last_total : v == 0u ? first_total : none;
        if (IN_REGISTERS) {
            Aggregate of_full = total_of_full_vector(loaded[v], heads_in_vector(heads, v));
            total = is_full(own, v) ? of_full : total;
        } else if (is_full(own, v)) {
            total = total_of_full_vector(full_vector(own, v), heads_in_vector(heads, v));
        }
        set_vector_total(v, total.value);
        with_heads |= uint(total.restarts) << (v % 32u);
    }
    return with_heads;
}

#endif
