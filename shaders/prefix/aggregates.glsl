// Combines aggregates of which each thread has one.
#ifndef UPSWEEP_PREFIX_AGGREGATES_GLSL
#define UPSWEEP_PREFIX_AGGREGATES_GLSL

#include "collective/vote.glsl"
#include "collective/workgroup_scan.glsl"
#include "prefix/operation.glsl"

Aggregate join(const Aggregate earlier, const Aggregate later) {
    return Aggregate(inclusive_prefix(earlier.value, later), earlier.restarts || later.restarts);
}

// Drops the values before the last one that restarts, and tells all threads whether there is one.
Aggregate from_last_restart(Aggregate own) {
    if (SEGMENTED) {
        // This may be the kernel's first vote.
        barrier();
        uint end = workgroup_max(own.restarts ? thread_rank() + 1u : 0u);
        own.restarts = end != 0u;
        if (thread_rank() + 1u < end) {
            own.value = identity();
        }
    }
    return own;
}

// `restarts` must be the same for all threads.
Aggregate reduce_across_threads(const Aggregate own) {
    return Aggregate(upsweep_reduce(own.value), own.restarts);
}

#endif
