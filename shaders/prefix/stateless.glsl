// The stateless path: a few tiles read each other's aggregates, in a scratch that no dispatch has
// cleared.
//
// Each thread wipes the aggregate that it will poll. Its later reads cannot see anything older than
// its own write, so a whole aggregate that it then finds was published by this dispatch. A
// workgroup that starts late wipes what others have published, so owners repeat theirs until they
// have seen the last tile's. One that has polled too often reduces the silent tiles itself.
#ifndef UPSWEEP_PREFIX_STATELESS_GLSL
#define UPSWEEP_PREFIX_STATELESS_GLSL

#include "prefix/aggregates.glsl"
#include "prefix/tile_status.glsl"

// Thread t watches tile t if that is earlier, or is the last one, the likeliest to start late.
bool watches_a_tile(const uint tile) {
    uint watched = thread_rank();
    bool is_last = watched + 1u == tile_count();
    return watched < tile || (watched > tile && is_last);
}

void wipe_watched_aggregate(const uint tile) {
    if (watches_a_tile(tile)) {
        wipe_aggregate(thread_rank());
    }
}

// Gives thread t the aggregate of tile t if that is earlier, and else an empty one.
Aggregate gather_aggregates(const uint tile, const Aggregate own) {
    const uint ONLY_THE_LAST = 1u;
    const uint FIRST_EARLIER = 2u;
    uint watched = thread_rank();
    bool is_silent = watches_a_tile(tile);
    Aggregate gathered = unsegmented(identity());
    [[dont_unroll]] for (uint polls = rolled(0u);; ++polls) {
        if (is_silent) {
            TileStatus status = read_status(watched);
            is_silent = !status.has_aggregate;
            gathered = watched < tile ? status.aggregate : gathered;
        }
        uint silent = workgroup_max(!is_silent       ? 0u
                                    : watched < tile ? FIRST_EARLIER + watched
                                                     : ONLY_THE_LAST);
        publish(tile, AGGREGATE, own);
        if (silent != 0u && polls < DISTANT_POLLS) {
            continue;
        }
        if (silent < FIRST_EARLIER) {
            return gathered;
        }
        silent -= FIRST_EARLIER;
        FAULT_COUNT_FALLBACK();
        Aggregate reduced =
            reduce_across_threads(reduce_input(bounds_of_tiles(silent, silent + 1u)));
        if (watched == silent) {
            gathered = reduced;
            is_silent = false;
        }
    }
}

#endif
