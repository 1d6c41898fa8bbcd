// The operator of a segmented scan, and the public file's scans for it.
#ifndef UPSWEEP_OPS_SCAN_SEGMENTED_VALUE_GLSL
#define UPSWEEP_OPS_SCAN_SEGMENTED_VALUE_GLSL

#include "collective/workgroup_scan.glsl"
#include "ops/scan/head_bits.glsl"
#include "prefix/operation.glsl"

// Consecutive vectors of a tile, combined.
struct Segmented {
    // Covers the items from the last head on.
    Value value;
    // The position in the tile of the first vector that holds a head.
    uint first_head;
};

Segmented no_vectors() {
    return Segmented(identity(), NO_HEAD);
}

Aggregate as_aggregate(const Segmented vectors) {
    return Aggregate(vectors.value, SEGMENTED && vectors.first_head != NO_HEAD);
}

Value continue_with(const Value earlier, const Value later, const bool restarts) {
    return inclusive_prefix(earlier, Aggregate(later, restarts));
}

Segmented join(const Segmented earlier, const Segmented later) {
    return Segmented(continue_with(earlier.value, later.value, later.first_head != NO_HEAD),
                     min(earlier.first_head, later.first_head));
}

// An ordered sum uses this operator also where it has no heads, and then keeps none.
shared uint level_heads[SEGMENTED ? LEVEL_VALUES : 1u];

void put_level(const uint index, const Segmented vectors) {
    put_level_value(index, vectors.value);
    if (SEGMENTED) {
        level_heads[index] = vectors.first_head;
    }
}

Segmented get_level(const uint index) {
    return Segmented(get_level_value(index), SEGMENTED ? level_heads[index] : NO_HEAD);
}

#undef UPSWEEP_VALUE
#undef UPSWEEP_IDENTITY
#undef UPSWEEP_COMBINE
#define UPSWEEP_VALUE Segmented
#define UPSWEEP_IDENTITY no_vectors()
#define UPSWEEP_COMBINE join
#define UPSWEEP_SHUFFLE(own, lane) \
    Segmented(shuffle_value(own.value, lane), subgroupShuffle(own.first_head, lane))
#define UPSWEEP_LOAD get_level
#define UPSWEEP_STORE put_level
#define UPSWEEP_SCOPE own_scope()
#include "include/upsweep/workgroup.glsl"

#endif
