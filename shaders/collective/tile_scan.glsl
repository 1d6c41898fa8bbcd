// The scan of a tile in which each thread has several vectors, by raking or by shuffles. The totals
// wait in shared memory or in registers between the calls, each of which all threads make:
//
//   set_vector_total(v, total);             for each vector
//   TileScan scan = start_tile_scan();      scan.aggregate is the tile's total
//   finish_tile_scan(scan);
//   Value base = base_of(scan, prefix);     `prefix` is all that precedes the tile
//   exclusive_prefix_of_vector(base, v)     all that precedes a vector
#ifndef UPSWEEP_COLLECTIVE_TILE_SCAN_GLSL
#define UPSWEEP_COLLECTIVE_TILE_SCAN_GLSL

#include "collective/raking.glsl"
#include "collective/shuffling.glsl"

// The position among the tile's vectors of a thread's first, and the step to its next. Neighbouring
// threads have neighbouring vectors, so that their loads coalesce.
uint first_position() {
    return SHUFFLES ? thread_index() / LANES * (LANES * VECTORS_PER_THREAD) + lane_index()
                    : thread_rank();
}

uint position_step() {
    return SHUFFLES ? LANES : thread_count();
}

struct TileScan {
    Value aggregate;
    // What precedes the thread's strip, or its subgroup's part.
    Value earlier;
};

void set_vector_total(const uint v, const Value total) {
#if SUBGROUPS
    if (SHUFFLES) {
        shuffled[v] = total;
        return;
    }
#endif
    if (!IS_SPARE) {
        put_raked(vector_place(thread_rank(), v), total);
    }
}

const bool REDUCES_FIRST = TILE_ALGORITHM == TileAlgorithm_reduction_then_shuffles;

TileScan start_tile_scan() {
    TileScan scan;
#if SUBGROUPS
    if (SHUFFLES) {
        Value part = REDUCES_FIRST ? reduce_subgroups_part() : scan_subgroups_part();
        scan.earlier = upsweep_exclusive_scan(part, scan.aggregate, own_scope());
        return scan;
    }
#endif
    scan.earlier = upsweep_exclusive_scan(rake_strip(), scan.aggregate);
    return scan;
}

void finish_tile_scan(const TileScan scan) {
#if SUBGROUPS
    if (SHUFFLES) {
        if (REDUCES_FIRST) {
            scan_subgroups_part();
        }
        return;
    }
#endif
    put_before_strip(thread_index(), scan.earlier);
    barrier();
}

Value base_of(const TileScan scan, const Value tile_prefix) {
    return SHUFFLES ? combine(tile_prefix, scan.earlier) : tile_prefix;
}

Value exclusive_prefix_of_vector(const Value base, const uint v) {
#if SUBGROUPS
    if (SHUFFLES) {
        return combine(base, shuffled_before(v));
    }
#endif
    return combine(base, raked_before(thread_rank(), v));
}

// All that precedes a vector's end, which the caller has `computed` from its items. Shuffles have
// that value already, and taking theirs frees the register of each vector's last item.
Value inclusive_prefix_of_vector(const Value base, const uint v, const Value computed) {
#if SUBGROUPS
    if (SHUFFLES) {
        return combine(base, shuffled[v]);
    }
#endif
    return computed;
}

#endif
