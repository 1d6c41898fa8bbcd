// The tiles that follow each other along the input, and how workgroups take them. A module with
// HAS_COLUMNS has several chains side by side, each as wide as a tile's columns.
#ifndef UPSWEEP_PREFIX_CHAIN_GLSL
#define UPSWEEP_PREFIX_CHAIN_GLSL

#include "collective/item.glsl"
#include "collective/team.glsl"
#include "io/scratch.glsl"
#include "io/sequence.glsl"
#include "prefix/ticket.glsl"

// A chain as one of its threads sees it.
struct Chain {
    Team team;
    Bounds bounds;
    // The word where the scratch starts.
    uint scratch;
    // The lines of the whole dispatch, and the thread's own. Past the last one it loads, posts and
    // stores nothing.
    uint lines;
    uint line;
};

#ifdef HAS_COLUMNS
// The operation defines these two.
uint chain_count(const Chain chain);
uint line_in_chain(const Chain chain, const uint number);
#define has_line(chain) ((chain).line < (chain).lines)
#else
#define chain_count(chain) 1u
#define line_in_chain(chain, number) 0u
#define has_line(chain) true
#endif
#define tile_length(chain) (TILE >> (chain).team.column_bits)

// An empty input has one tile, which writes the total.
uint tile_count(const Chain chain) {
    return max(divide_up(chain.bounds.end << chain.team.column_bits, TILE), 1u);
}

// Without a look-back, each workgroup has a partition of this many consecutive tiles.
uint partition_tiles(const Chain chain) {
    if (PASS == Pass_serial) {
        return tile_count(chain);
    }
    uint partitions = max(gl_NumWorkGroups.x / chain_count(chain), 1u);
    return divide_up(tile_count(chain), partitions);
}

uint tiles_per_workgroup(const Chain chain) {
    if (!SEVERAL_TILES) {
        return 1u;
    }
    return LOOKS_BACK ? divide_up(tile_count(chain) * chain_count(chain), gl_NumWorkGroups.x)
                      : partition_tiles(chain);
}

// Moves the thread into the chain of the tile that it takes at this turn, and gives that tile:
// `tile_count` or more when none is left.
uint take_tile(inout Chain chain, const uint turn) {
    uint number = workgroup_number();
    if (TICKETS) {
        number = draw_ticket(chain.scratch + scratch_ticket);
    }
    if (PASS == Pass_serial) {
        chain.line = line_in_chain(chain, number);
        return turn;
    }
    uint along = number / chain_count(chain);
    chain.line = line_in_chain(chain, number - along * chain_count(chain));
    return LOOKS_BACK ? along : along * tiles_per_workgroup(chain) + turn;
}

Bounds bounds_of_tiles(const Chain chain, const uint first, const uint end) {
    uint last = min(end * tile_length(chain), chain.bounds.end);
    return Bounds(min(max(first * tile_length(chain), chain.bounds.begin), last), last);
}

// This thread's share of the elements within `bounds`, read from the input. The operation defines
// it, and all threads call it together.
Item own_share(const Chain chain, Bounds bounds);

#endif
