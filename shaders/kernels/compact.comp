#version 450
#extension GL_GOOGLE_include_directive : require

// A compaction is a scan of what is kept. The input binding holds what is tested: the elements, or
// their flags. Flagged elements have PAYLOAD_WORDS words, and lie in the extra binding.

#include "lib/tiles.glsl"

#include "lib/held_tile.glsl"
#if SUBGROUPS
#include "lib/compact_lanes.glsl"
#else
#include "lib/compact_shared.glsl"
#endif

#include "lib/chained_scan.glsl"

void main() {
    start_tiles();
    uint turns = tiles_per_workgroup();
    for (uint turn = 0u; turn < turns; ++turn) {
        uint tile = take_tile(turn);
        if (tile >= tile_count()) {
            break;
        }
        Item aggregate = scan_tile_locally(tile, turn);
        gather_kept(disguised(tile));
        link_tile(tile, aggregate);
        store_kept(tile, tile_prefix, aggregate.value);
    }
}
