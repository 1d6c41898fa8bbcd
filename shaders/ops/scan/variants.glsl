// The scans that are not plain. Each has the steps of scan.comp's `scan_tile`, in its own file.
// The planner gives ordered sums no subgroups.
#ifndef UPSWEEP_OPS_SCAN_VARIANTS_GLSL
#define UPSWEEP_OPS_SCAN_VARIANTS_GLSL

#include "interface/scan_kind.h"
#include "prefix/tile_prefix.glsl"

#ifdef HAS_HEADS
#include "ops/scan/segmented_scan.glsl"
#endif
#if defined(HAS_ORDERS) && !SUBGROUPS
#define HAS_ORDERED_SUMS
#include "ops/scan/ordered_sum.glsl"
#endif

const bool IS_VARIANT = EITHER(SEGMENTED, KEEPS_ORDER);

void scan_tile_of_variant(const uint tile) {
#ifdef HAS_ORDERED_SUMS
    if (KEEPS_ORDER) {
        sum_tile_in_order(tile);
        return;
    }
#endif
#ifdef HAS_HEADS
    scan_segmented_tile(tile);
#endif
}

void reduce_partition_of_any_scan() {
#ifdef HAS_ORDERED_SUMS
    if (KEEPS_ORDER) {
        reduce_partition_in_order();
        return;
    }
#endif
    reduce_partition();
}

#endif
