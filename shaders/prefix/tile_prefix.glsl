// Hands a workgroup its tiles and their prefixes, on whichever path the kernel is for. All threads
// call `start_tiles`, and then the other functions in their order for each tile.
#ifndef UPSWEEP_PREFIX_TILE_PREFIX_GLSL
#define UPSWEEP_PREFIX_TILE_PREFIX_GLSL

#include "prefix/look_back.glsl"
#include "prefix/multi_pass.glsl"
#include "prefix/stateless.glsl"

#ifdef HAS_COLUMNS
#define STATELESS false
#else
const bool STATELESS = PASS == Pass_stateless;
#endif

// Of the tiles that this workgroup takes.
bool is_first_tile;
// All that precedes the end of the last tile that the workgroup took.
Value running_prefix;

void start_tiles(const Bounds bounds) {
    input_bounds = bounds;
    running_prefix = identity();
    start_votes();
}

// Gives `tile_count` or more when none is left.
uint take_tile(const uint turn) {
    is_first_tile = turn == 0u;
    if (turn != 0u) {
        // The previous tile's readers must be done with shared memory.
        barrier();
    }
    uint tile = tile_at(turn);
    if (STATELESS) {
        if (tile < tile_count()) {
            wipe_watched_aggregate(tile);
        }
    }
    return tile;
}

// Outside the single pass, finds what precedes the workgroup's first tile, while that tile's loads
// are in flight.
void find_partition_prefix() {
    if (!SINGLE_PASS) {
        if (is_first_tile) {
            running_prefix = PASS == Pass_multi_pass_scan ? prefix_of_partition(initial_value())
                                                          : initial_value();
        }
    }
}

// As soon as it is known, since later tiles wait for it.
void publish_aggregate(const uint tile, const Aggregate aggregate) {
    if (SINGLE_PASS) {
        publish_for_look_back(tile, aggregate);
    } else if (STATELESS) {
        if (tile_count() > 1u) {
            publish(tile, AGGREGATE, aggregate);
        }
    }
}

// Gives all that precedes the tile, and moves `running_prefix` past it.
Value exclusive_tile_prefix(const uint tile, const Aggregate aggregate) {
    Value prefix = running_prefix;
    if (SINGLE_PASS) {
        prefix = look_back(tile);
        publish_inclusive_prefix(tile, prefix, aggregate);
    } else if (STATELESS) {
        if (tile_count() > 1u) {
            Aggregate earlier = from_last_restart(gather_aggregates(tile, aggregate));
            prefix = inclusive_prefix(prefix, reduce_across_threads(earlier));
        }
    }
    running_prefix = inclusive_prefix(prefix, aggregate);
    return prefix;
}

Value inclusive_tile_prefix() {
    return running_prefix;
}

#endif
