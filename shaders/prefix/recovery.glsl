// What a workgroup does about a tile whose owner has not posted: it reduces the tile itself, and
// posts nothing for it (Smith, Levien and Owens, 2025).
#ifndef UPSWEEP_PREFIX_RECOVERY_GLSL
#define UPSWEEP_PREFIX_RECOVERY_GLSL

#include "faults.glsl"
#include "prefix/status.glsl"

// A barrier must lie between this and `confirm_recovery`.
Item share_of_missing_tiles(const Chain chain, const uint first, const uint end) {
    note_fallback(chain.scratch);
    Item share = own_share(chain, bounds_of_tiles(chain, first, end));
    if (IN_PLACE) {
        memoryBarrierBuffer();
    }
    return share;
}

// In place, the owner posts and fences before it overwrites the tile. So if the aggregate is still
// not whole after all our reads, they saw the input.
Item confirm_recovery(const Chain chain, const uint tile, Item aggregate) {
    if (IN_PLACE) {
        if (has_line(chain)) {
            Status status = read_status(chain, tile);
            if (status.has_aggregate) {
                aggregate = status.aggregate;
            }
        }
    }
    return aggregate;
}

#endif
