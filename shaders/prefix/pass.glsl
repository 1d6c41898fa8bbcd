// The body of a kernel that takes a chain's tiles through one pass.
#ifndef UPSWEEP_PREFIX_PASS_GLSL
#define UPSWEEP_PREFIX_PASS_GLSL

#include "collective/vote.glsl"
#include "io/carry.glsl"
#include "prefix/link.glsl"
#include "prefix/partitions.glsl"

// Loads the tile, links it and stores its results. Gives the value through its end, which is
// `carried` at the workgroup's next turn. The operation defines it.
Value process_tile(const Chain chain, const uint tile, const uint turn, const Value carried);

// What lies at the ends of the dispatch's chains.
struct Ends {
    uint initial_from;
    uint total_is;
    uint total_offset;
};

Value finish_tile(const Chain chain, const Ends ends, const uint tile, const uint turn,
                  Value carried) {
    carried = process_tile(chain, tile, turn, carried);
    if (tile + 1u == tile_count(chain) && ends.total_is != TotalIs_unwanted) {
        finish_reading_ends(ends.initial_from);
        if (chain.team.member == 0u && has_line(chain)) {
            store_total(ends.total_is, ends.total_offset + chain.line * WORDS, carried);
        }
    }
    return carried;
}

void process_tiles(Chain chain, const Ends ends) {
    Value carried = identity();
    uint turns = tiles_per_workgroup(chain);
    for (uint turn = 0u; turn < turns; ++turn) {
        if (turn != 0u) {
            // The last tile's readers must be done with shared memory.
            barrier();
        }
        uint tile = take_tile(chain, turn);
        if (tile >= tile_count(chain)) {
            break;
        }
        carried = finish_tile(chain, ends, tile, turn, carried);
    }
}

void run_pass(Chain chain, const Ends ends) {
    start_votes();
    if (PASS == Pass_partition_totals) {
        post_partition_total(chain);
    } else if (SEVERAL_TILES) {
        process_tiles(chain, ends);
    } else {
        uint tile = take_tile(chain, 0u);
        if (tile < tile_count(chain)) {
            finish_tile(chain, ends, tile, 0u, identity());
        }
    }
}

#endif
