// A single pass over a few tiles that needs no cleared state, and so no dispatch before it.
//
// Each thread wipes the aggregate that it will poll. Its later reads cannot see anything older than
// its own write, so a whole aggregate that it then finds was posted by this dispatch. Workgroups
// that start together wipe long before any of them posts. A late one may wipe a post: owners repeat
// theirs, and a workgroup that runs out of patience reads the earlier input itself.

void wipe_earlier_aggregates(uint tile) {
    if (thread < tile) {
#if VECTORS
        // Through the view that polls use: a compiler may reorder accesses through different ones.
        [[unroll]] for (uint q = 0u; q < (SLOT_WORDS + 3u) / 4u; ++q) {
            state_quads[entry_of(thread) / 4u + q] = uvec4(0u);
        }
#else
        [[unroll]] for (uint i = 0u; i < SLOT_WORDS; ++i) {
            state_words[entry_of(thread) + i] = 0u;
        }
#endif
    }
}

// Gives all earlier tiles' aggregate. The last tile has no entry.
Item exchange_aggregates(uint tile, Item own) {
    // The run-time zero keeps this loop from being unrolled.
    for (uint polls = constants.zero; polls < LONG_PATIENCE; ++polls) {
        Status status = poll(0u, tile);
        bool complete = workgroup_max(uint(!status.has_aggregate)) == 0u;
        if (tile + 1u < tile_count()) {
            post(tile, SLOT_AGGREGATE, own, true);
        }
        if (complete) {
            return workgroup_reduce(status.aggregate);
        }
    }
    count_fallback(constants.state_offset);
    return reduce_tiles(0u, tile);
}
