// Decoupled look-back (Merrill and Garland, 2016). The workgroup polls a window of earlier tiles at
// once, one for each member, and decides by vote.
#ifndef UPSWEEP_PREFIX_LOOK_BACK_GLSL
#define UPSWEEP_PREFIX_LOOK_BACK_GLSL

#include "collective/vote.glsl"
#include "collective/workgroup_scan.glsl"
#include "prefix/recovery.glsl"
#include "prefix/status.glsl"

// The nearest tile of the window that offers more or less than an aggregate.
struct Stop {
    // One past its place in the window, or 0 if there is none.
    uint end;
    bool missing;
};

Stop find_stop(const Chain chain, const Status status) {
    uint as_prefix = 2u * (chain.team.member + 1u);
    uint as_missing = as_prefix + 1u;
    uint vote = status.has_prefix ? as_prefix : status.has_aggregate ? 0u : as_missing;
    uint stop = workgroup_max(column_in_tile(chain.team) == 0u ? vote : 0u);
    if (STRIDED) {
        // Columns arrive apart. The first one chose; a tile where another lags behind is missing.
        bool ready = as_prefix == stop ? status.has_prefix : status.has_aggregate;
        stop = max(stop, workgroup_max(ready || !has_line(chain) ? 0u : as_missing));
    }
    return Stop(stop / 2u, stop % 2u != 0u);
}

// Gives all that precedes the tile.
Value look_back(const Chain chain, const uint tile, const Value initial) {
    Item nearer = nothing();
    uint polls = 0u;
    uint end = tile;
    [[dont_unroll]] while (end > 0u) {
        uint width = min(min(WINDOW, chain.team.size), end);
        uint first = end - width;
        Status status = poll(chain, first, width);
        Stop stop = find_stop(chain, status);
        // The missing tile's neighbour gives up first. Its prefix then spares the others the work.
        if (stop.missing && ++polls < (first + stop.end == tile ? PATIENCE : LONG_PATIENCE)) {
            continue;
        }

        // A round takes either the posts behind the stop, or else the missing tile itself.
        bool recovers = stop.missing && stop.end == width;
        Item part = nothing();
        if (recovers) {
            part = share_of_missing_tiles(chain, end - 1u, end);
        } else if (chain.team.member >= stop.end) {
            part = status.aggregate;
        } else if (chain.team.member + 1u == stop.end && !stop.missing) {
            part = headless(status.prefix);
        }
        part = workgroup_reduce(chain.team, part);
        end = first + stop.end;
        if (recovers) {
            part = confirm_recovery(chain, --end, part);
        }
        nearer = join(part, nearer);
        if (!stop.missing && stop.end != 0u) {
            return nearer.value;
        }
        polls = stop.missing && !recovers ? polls : 0u;
    }
    return extend(initial, nearer);
}

#endif
