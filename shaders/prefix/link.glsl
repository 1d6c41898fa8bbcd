// How a tile gets its prefix, on whichever path the kernel is for. For each tile, all threads call
// these in their order.
#ifndef UPSWEEP_PREFIX_LINK_GLSL
#define UPSWEEP_PREFIX_LINK_GLSL

#include "faults.glsl"
#include "prefix/exchange.glsl"
#include "prefix/in_order.glsl"
#include "prefix/look_back.glsl"
#include "prefix/partitions.glsl"

// The value to the left of the chain. The operation defines it.
Value initial_value(const Chain chain);

// Before the tile is loaded.
void open_tile(const Chain chain, const uint tile) {
#ifndef HAS_COLUMNS
    if (PASS == Pass_exchange) {
        wipe_other_aggregates(chain, tile);
    }
#endif
}

// While its loads are in flight. Gives what the workgroup knows to precede the tile: `carried` is
// the result of the last tile that it took.
Value known_prefix(const Chain chain, const uint tile, const uint turn, const Value carried) {
    if (LOOKS_BACK) {
        return identity();
    }
    if (turn != 0u) {
        return carried;
    }
    if (PASS == Pass_partitions) {
        return prefix_of_partition(chain, tile, initial_value(chain));
    }
    return initial_value(chain);
}

void post_aggregate(const Chain chain, const uint tile, const Item aggregate) {
    post(chain, tile, AGGREGATE_POST, aggregate);
    if (IN_PLACE) {
        // With the next barrier, this puts the post before every store to the tile. All threads
        // fence: older Metal makes a barrier of it.
        memoryBarrierBuffer();
    }
}

// As soon as the aggregate is known. No tile looks back at the last one.
void announce_tile(const Chain chain, const uint tile, const Item aggregate) {
    if (either(LOOKS_BACK, PASS == Pass_exchange)) {
        if ((LOOKS_BACK ? tile : 0u) + 1u < tile_count(chain) && !posts_late(tile)) {
            post_aggregate(chain, tile, aggregate);
        }
    }
}

// Gives all that precedes the tile.
Value link_tile(const Chain chain, const uint tile, const Item aggregate, const Value known) {
#ifndef HAS_COLUMNS
    if (PASS == Pass_exchange) {
        if (tile_count(chain) > 1u) {
            return exchange_aggregates(chain, tile, aggregate, known);
        }
    }
#endif
    if (!LOOKS_BACK) {
        return known;
    }
    Value initial = initial_value(chain);
#ifdef FOLDS_IN_ORDER
    Value prefix =
        KEEPS_ORDER ? look_back_in_order(chain, tile, initial) : look_back(chain, tile, initial);
#else
    Value prefix = look_back(chain, tile, initial);
#endif
    if (tile + 1u < tile_count(chain)) {
        post(chain, tile, PREFIX_POST, headless(extend(prefix, aggregate)));
        if (posts_late(tile)) {
            post_aggregate(chain, tile, aggregate);
        }
        if (IN_PLACE && (tile == 0u || posts_late(tile))) {
            // No look-back has followed the post.
            barrier();
        }
    }
    return prefix;
}

#endif
