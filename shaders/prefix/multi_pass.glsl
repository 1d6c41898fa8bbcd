// The multi-pass path: reduce, then scan. Its first dispatch publishes the aggregate of each
// workgroup's partition. In its second, a workgroup adds up those before its own.
#ifndef UPSWEEP_PREFIX_MULTI_PASS_GLSL
#define UPSWEEP_PREFIX_MULTI_PASS_GLSL

#include "prefix/aggregates.glsl"
#include "prefix/tile_status.glsl"

uint own_partition() {
    return gl_WorkGroupID.x / line_set_count;
}

// From its last tile to its first, so that the second dispatch starts with what the cache holds.
void reduce_partition() {
    uint first = tile_at(0u);
    uint end = min(first + partition_tiles(), tile_count());
    // Where the order is free, one search for the last head serves the whole partition.
    uint step = BOTH(ANY_ORDER, SEGMENTED) ? end - first : 1u;
    Aggregate total = unsegmented(identity());
    [[dont_unroll]] for (; end > first; end -= step) {
        Aggregate part = reduce_input(bounds_of_tiles(end - step, end));
        if (!ANY_ORDER) {
            part = reduce_across_threads(part);
        }
        total = join(part, total);
    }
    if (ANY_ORDER) {
        total = reduce_across_threads(total);
    }
    publish(own_partition(), AGGREGATE, total);
}

Value prefix_of_partition(const Value initial) {
    uint earlier = own_partition();
    if (earlier == 0u) {
        return initial;
    }
    uint each = quotient(earlier + thread_count() - 1u, thread_count());
    uint first = thread_rank() * each;
    uint end = HAS_LINE ? min(first + each, earlier) : 0u;
    Aggregate own = unsegmented(identity());
    [[dont_unroll]] for (uint other = first; other < end; other += rolled(1u)) {
        own = join(own, read_status(other).aggregate);
    }
    return inclusive_prefix(initial, reduce_across_threads(from_last_restart(own)));
}

#endif
