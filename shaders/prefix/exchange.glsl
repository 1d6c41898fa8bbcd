// A single pass over a few tiles that needs no cleared scratch, and so no dispatch before it.
//
// Each thread wipes the aggregate that it will poll. Its later reads cannot see anything older than
// its own write, so a whole aggregate that it then finds was posted by this dispatch. A workgroup
// that starts late wipes posts, so owners repeat theirs until they have seen the last tile's. One
// that runs out of patience reduces the missing tiles itself.
#ifndef UPSWEEP_PREFIX_EXCHANGE_GLSL
#define UPSWEEP_PREFIX_EXCHANGE_GLSL

#include "collective/vote.glsl"
#include "collective/workgroup_scan.glsl"
#include "prefix/in_order.glsl"
#include "prefix/recovery.glsl"
#include "prefix/status.glsl"
#include "quirks.glsl"

// The earlier tiles, and the last one, which is the likeliest to start late.
bool watches_a_tile(const Chain chain, const uint tile) {
    uint member = chain.team.member;
    return member < tile || (member > tile && member + 1u == tile_count(chain));
}

void wipe_other_aggregates(const Chain chain, const uint tile) {
    if (watches_a_tile(chain, tile)) {
        [[unroll]] for (uint word = 0u; word < POST_WORDS; word += 4u) {
            clear_scratch_quad(entry_of(chain, chain.team.member) + word);
        }
    }
}

// Gives all that precedes the tile.
Value exchange_aggregates(const Chain chain, const uint tile, const Item own, const Value initial) {
    uint watched = chain.team.member;
    bool missing = watches_a_tile(chain, tile);
    Item part = nothing();
    [[dont_unroll]] for (uint polls = rolled_from(0u);; ++polls) {
        if (missing) {
            Status status = read_status(chain, watched);
            missing = !status.has_aggregate;
            part = watched < tile ? status.aggregate : part;
        }
        // 1 for the last tile, and 2 more than its number for an earlier one.
        uint last_missing = workgroup_max(!missing ? 0u : watched < tile ? watched + 2u : 1u);
        post(chain, tile, AGGREGATE_POST, own);
        if (last_missing != 0u && polls < LONG_PATIENCE) {
            continue;
        }
        bool recovers = last_missing > 1u;
#ifdef FOLDS_IN_ORDER
        if (KEEPS_ORDER && !recovers) {
            return fold_aggregates(chain, initial, part, tile);
        }
#endif
        Item reduced = workgroup_reduce(
            chain.team,
            recovers ? share_of_missing_tiles(chain, last_missing - 2u, last_missing - 1u) : part);
        if (!recovers) {
            return extend(initial, reduced);
        }
        if (watched + 2u == last_missing) {
            part = reduced;
            missing = false;
        }
    }
}

#endif
