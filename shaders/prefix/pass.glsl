// The body of a kernel that takes a chain's tiles through one pass.
#ifndef UPSWEEP_PREFIX_PASS_GLSL
#define UPSWEEP_PREFIX_PASS_GLSL

#include "collective/vote.glsl"
#include "io/carry.glsl"
#include "prefix/link.glsl"
#include "prefix/partitions.glsl"

// Loads the tile, links it and stores its results. Gives the value through its end, which is
// `carried` at the workgroup's next turn. The operation defines it.
Value process_tile(Chain chain, uint tile, uint turn, Value carried);

void process_tiles(Chain chain, uint total_is, uint total_offset) {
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
        carried = process_tile(chain, tile, turn, carried);
        if (tile + 1u == tile_count(chain) && total_is != TotalIs_unwanted) {
            finish_reading_ends();
            if (chain.team.member == 0u && has_line(chain)) {
                store_total(total_is, total_offset + chain.line * WORDS, carried);
            }
        }
    }
}

void run_pass(Chain chain, uint total_is, uint total_offset) {
    start_votes();
    if (PASS == Pass_partition_totals) {
        post_partition_total(chain);
    } else {
        process_tiles(chain, total_is, total_offset);
    }
}

#endif
