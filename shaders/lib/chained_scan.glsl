// What a scan and a compaction share: which tiles a workgroup takes, and how each gets its prefix.

#include "lib/tiles.glsl"

#include "lib/look_back.glsl"
#include "lib/tile_scan.glsl"

shared uint drawn_ticket;

uint tiles_per_workgroup() {
    if (!SEVERAL_TILES) {
        return 1u;
    }
    return LOOK_BACK ? divide_up(tile_count() * chain_count(), gl_NumWorkGroups.x)
                     : partition_tiles();
}

// Gives `tile_count()` or more when none is left.
uint take_tile(uint turn) {
    if (turn != 0u) {
        // The last tile's readers must be done with shared memory.
        barrier();
    }
    if (!LOOK_BACK) {
        return enter_chain(gl_WorkGroupID.x) * partition_tiles() + turn;
    }
    if (!TICKETS) {
        return enter_chain(gl_WorkGroupID.x);
    }
    // With tickets, every earlier tile has been started, whatever order workgroups run in.
    if (thread == 0u) {
        drawn_ticket = atomicAdd(state_words[constants.state_offset + SCRATCH_TICKET], 1u);
    }
    barrier();
    return enter_chain(drawn_ticket);
}

Value prefix_of_partition(uint tile) {
    Value carry = load_carry();
    if (tile == 0u) {
        return carry;
    }
    if (REPRODUCIBLE) {
        return fold_entries(carry, tile);
    }
    Item earlier;
    if (has_flag(FLAG_STATELESS)) {
        earlier = reduce_tiles(0u, tile);
    } else {
        earlier = reduce_entries(gl_WorkGroupID.x / chain_count());
    }
    return join(headless(carry), earlier).value;
}

// All that precedes the held tile, and all through its end.
Value tile_prefix;
Value tile_inclusive;

// Loads the tile and scans it, apart from what precedes it. Gives its aggregate.
Item scan_tile_locally(uint tile, uint turn) {
    load_tile(tile);
    if (!LOOK_BACK) {
        // The loads are in flight meanwhile.
        if (turn == 0u) {
            tile_inclusive = prefix_of_partition(tile);
        }
        tile_prefix = tile_inclusive;
    }
    Item aggregate = reduce_held_tile(tile);
    if (LOOK_BACK && tile + 1u < tile_count()) {
        post(tile, SLOT_AGGREGATE, aggregate, true);
        if (IN_PLACE && slice == 0u && !is_faulty(tile)) {
            // With the next barrier, this puts the post before every store to the tile.
            memoryBarrierBuffer();
        }
    }
    distribute_prefixes(aggregate);
    return aggregate;
}

// Sets `tile_prefix`, and passes the tile's result on.
void link_tile(uint tile, Item aggregate) {
    if (LOOK_BACK) {
        if (REPRODUCIBLE) {
            tile_prefix = look_back_in_order(tile);
        } else {
            tile_prefix = look_back(tile);
        }
    }
    tile_inclusive = join(headless(tile_prefix), aggregate).value;
    if (tile + 1u == tile_count()) {
        store_total(tile_inclusive);
    } else if (LOOK_BACK) {
        post(tile, SLOT_PREFIX, headless(tile_inclusive), true);
#if FAULTS
        // In place, a tile can be late but never silent: it is about to destroy its input.
        if (IN_PLACE && is_faulty(tile)) {
            post(tile, SLOT_AGGREGATE, aggregate, false);
            memoryBarrierBuffer();
            barrier();
        }
#endif
    }
}
