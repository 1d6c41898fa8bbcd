// The multi-pass path. Its first dispatch posts the aggregate of each partition; in its second, a
// workgroup adds up those before its own.
#ifndef UPSWEEP_PREFIX_PARTITIONS_GLSL
#define UPSWEEP_PREFIX_PARTITIONS_GLSL

#include "collective/share.glsl"
#include "collective/workgroup_scan.glsl"
#include "prefix/in_order.glsl"
#include "prefix/status.glsl"

void post_partition_total(Chain chain) {
    uint first = take_tile(chain, 0u);
    uint end = min(first + partition_tiles(chain), tile_count(chain));
    // In order, a thread's share of a whole partition would lie far from its neighbour's.
    uint step = ANY_ORDER ? end - first : 1u;
    Item total = nothing();
    [[dont_unroll]] for (uint tile = first; tile < end; tile += step) {
        Item part = workgroup_reduce(chain.team,
                                     own_share(chain, bounds_of_tiles(chain, tile, tile + step)));
        if (KEEPS_ORDER) {
            // The order of its additions knows tiles, but no partitions.
            post(chain, tile, AGGREGATE_POST, part);
        }
        total = ANY_ORDER ? part : join(total, part);
    }
    if (!KEEPS_ORDER) {
        post(chain, gl_WorkGroupID.x / chain_count(chain), AGGREGATE_POST, total);
    }
}

// `tile` is the first of this workgroup's partition.
Value prefix_of_partition(const Chain chain, const uint tile, const Value initial) {
#ifdef FOLDS_IN_ORDER
    if (KEEPS_ORDER) {
        return fold_entries(chain, initial, tile);
    }
#endif
    uint partitions = gl_WorkGroupID.x / chain_count(chain);
    if (partitions == 0u) {
        return initial;
    }
    uint each = (partitions + chain.team.size - 1u) >> findLSB(chain.team.size);
    uint first = chain.team.member * each;
    uint end = has_line(chain) ? min(first + each, partitions) : 0u;
    Item own = nothing();
    [[dont_unroll]] for (uint entry = first; entry < end; entry += rolled_step(1u)) {
        own = join(own, read_status(chain, entry).aggregate);
    }
    return extend(initial, workgroup_reduce(chain.team, own));
}

#endif
