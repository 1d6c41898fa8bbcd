// The single pass: decoupled look-back (Merrill and Garland, 2016), with the fallback of Smith,
// Levien and Owens (2025). A tile publishes its aggregate, adds up its predecessors' until it meets
// an inclusive prefix, and publishes its own. If a predecessor stays silent, the workgroup reduces
// that tile itself, so none needs another to make progress. Out of place, it publishes what it
// found.
//
// A module with HAS_COLUMNS runs several scans side by side; in the others HAS_LINE is true. The
// FAULT_ macros are hooks for tests, and otherwise false or empty.
#ifndef UPSWEEP_PREFIX_LOOK_BACK_GLSL
#define UPSWEEP_PREFIX_LOOK_BACK_GLSL

#include "collective/vote.glsl"
#include "interface/format.h"
#include "prefix/aggregates.glsl"
#include "prefix/tile_status.glsl"

void publish_and_fence(const uint tile, const Aggregate aggregate) {
    publish(tile, AGGREGATE, aggregate);
    if (IN_PLACE) {
        // With the next barrier, this puts the aggregate before every store to the tile. All
        // threads fence: older Metal makes a barrier of it.
        memoryBarrierBuffer();
    }
}

// No tile looks back at the last one.
void publish_for_look_back(const uint tile, const Aggregate aggregate) {
    if (tile + 1u < tile_count() && !FAULT_PUBLISHES_LATE(tile)) {
        publish_and_fence(tile, aggregate);
    }
}

// The fallback: this thread's part of a silent tile's aggregate. A barrier must lie between this
// and `finish_fallback`.
Aggregate fall_back(const uint tile) {
    FAULT_COUNT_FALLBACK();
    Aggregate part = reduce_input(bounds_of_tiles(tile, tile + 1u));
    if (IN_PLACE) {
        memoryBarrierBuffer();
    }
    return part;
}

// In place, the owner publishes and fences before it overwrites the tile. So if its aggregate is
// still missing after all our reads, they saw the input. Otherwise the owner's is taken, which is
// why nothing may overwrite that.
Aggregate finish_fallback(const uint tile, Aggregate reduced) {
    if (IN_PLACE) {
        if (HAS_LINE) {
            TileStatus status = read_status(tile);
            if (status.has_aggregate) {
                reduced.value = status.aggregate.value;
            }
        }
    } else {
        publish_as(BY_HELPER, tile, AGGREGATE, reduced);
        // Without it, NVIDIA's compiler cannot prove that the look-back's exits are uniform.
        barrier();
    }
    return reduced;
}

// The nearest tile of the window that ends the walk: it has an inclusive prefix, or is silent.
struct Stop {
    // One past its place in the window, or 0 if no tile there stops the walk.
    uint end_in_window;
    bool is_silent;
};

// A vote is 2 * end_in_window + is_silent, so the greatest is the nearest tile's.
Stop find_stop(const TileStatus status) {
    uint as_prefix = 2u * (thread_rank() + 1u);
    uint as_silent = as_prefix + 1u;
    uint vote = status.has_prefix ? as_prefix : status.has_aggregate ? 0u : as_silent;
#ifdef HAS_COLUMNS
    // Columns arrive apart. The first one chooses; a tile where another lags behind is silent.
    uint stop = workgroup_max(column_number() == 0u ? vote : 0u);
    bool ready = as_prefix == stop ? status.has_prefix : status.has_aggregate;
    stop = max(stop, workgroup_max(ready || !HAS_LINE ? 0u : as_silent));
#else
    uint stop = workgroup_max(vote);
#endif
    return Stop(stop / 2u, stop % 2u != 0u);
}

// The tiles of a short input all start at once, so their walks are long, and take a wider window.
// That does not pay where polls are atomics, or where narrow elements leave no registers for it.
const uint SHORT_INPUT = 5u * 1024u * 1024u / WORDS;
const bool MAY_WIDEN = BOTH(!ATOMIC_STATUS, INPUT_BITS == 32u);

// Gives the tile's exclusive prefix. The workgroup polls a window of tiles at once, one a thread.
Value look_back(const uint tile) {
    // It covers the tiles from `end` up to this one.
    Aggregate exclusive_prefix = unsegmented(identity());
    uint end = tile;
    uint widest = MAY_WIDEN && input_bounds.end <= SHORT_INPUT ? THREADS : WINDOW;
    uint polls = 0u;
    [[dont_unroll]] while (end > 0u) {
        uint width = min(min(widest, thread_count()), end);
        uint first = end - width;
        TileStatus status = poll(first, width);
        Stop stop = find_stop(status);
        // The tile just after a silent one falls back first, which spares the others the work.
        bool is_successor = first + stop.end_in_window == tile;
        if (stop.is_silent && ++polls < (is_successor ? MAX_POLLS : DISTANT_POLLS)) {
            continue;
        }

        // Add the stop's prefix, if it has one, and the aggregates after it. A silent stop is then
        // the next window's last tile, which this workgroup reduces itself.
        bool falls_back = stop.is_silent && stop.end_in_window == width;
        uint thread = thread_rank();
        Aggregate part = unsegmented(identity());
        if (falls_back) {
            part = fall_back(end - 1u);
        } else if (thread >= stop.end_in_window) {
            part.value = status.aggregate.value;
        } else if (thread + 1u == stop.end_in_window && !stop.is_silent) {
            part.value = status.prefix;
        }
        part = reduce_across_threads(part);
        end = first + stop.end_in_window;
        if (falls_back) {
            --end;
            part = finish_fallback(end, part);
        }
        exclusive_prefix = join(part, exclusive_prefix);

        // A segmented walk could also end when `part` restarts. NVIDIA's compiler cannot prove that
        // exit uniform, and then unrolls no loop that has a subgroup operation.
        if (!stop.is_silent && stop.end_in_window != 0u) {
            return exclusive_prefix.value;
        }
        // The polls of a tile that is still silent count on, so the next round falls back at once.
        polls = stop.is_silent && !falls_back ? polls : 0u;
    }
    return inclusive_prefix(initial_value(), exclusive_prefix);
}

void publish_inclusive_prefix(const uint tile, const Value exclusive_prefix,
                              const Aggregate aggregate) {
    if (tile + 1u < tile_count()) {
        publish(tile, INCLUSIVE_PREFIX,
                Aggregate(inclusive_prefix(exclusive_prefix, aggregate), false));
        if (FAULT_PUBLISHES_LATE(tile)) {
            publish_and_fence(tile, aggregate);
        }
        if (IN_PLACE && (tile == 0u || FAULT_PUBLISHES_LATE(tile))) {
            // No barrier of a look-back has followed the fence.
            barrier();
        }
    }
}

#endif
