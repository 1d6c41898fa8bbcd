// A tile in shared memory, and the counters by which its keys find their places there. Each
// subgroup holds consecutive keys, and has its own counter for each digit. Where the module has no
// subgroups, 32 threads stand in for one.
#ifndef UPSWEEP_OPS_SORT_COUNTERS_GLSL
#define UPSWEEP_OPS_SORT_COUNTERS_GLSL

#include "collective/vote.glsl"
#include "interface/sort_common.h"
#include "quirks.glsl"

#if SUBGROUPS
const uint RANKING_LANES = LANES;
#else
const uint RANKING_LANES = logical_lanes;
#endif
const uint RANKING_GROUPS = THREADS / RANKING_LANES;
const uint COUNTERS = RANKING_GROUPS * radix;
#if SUBGROUPS || defined(ONLY_ATOMIC_RANKS)
const uint MASKS = 0u;
#else
const uint MASKS = COUNTERS;
#endif

// The tile in sorted order. Before that it holds the counters, and without subgroups their masks.
shared uint staged[TILE_ITEMS > COUNTERS + MASKS ? TILE_ITEMS : COUNTERS + MASKS];

#define COUNTER(counter) staged[counter]
#define MASK_OF(counter) staged[COUNTERS + (counter)]

uint counter_of(const uint digit) {
    return thread_index() / RANKING_LANES * radix + digit;
}

uint index_in_tile(const uint item) {
    return thread_index() / RANKING_LANES * (RANKING_LANES * ITEMS_PER_THREAD) +
           thread_index() % RANKING_LANES + item * RANKING_LANES;
}

// Each digit has an owner among the threads. A workgroup has at least 128, so a thread owns one
// digit or two, and a uvec2 has a number for each.
const uint OWN_DIGITS = DIVIDE_UP(radix, THREADS);

#define FOR_EACH_OWN_DIGIT(i) [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i)

uint own_digit(const uint i) {
    return thread_index() * OWN_DIGITS + i;
}

bool owns_digits() {
    return THREADS <= radix || thread_index() < radix;
}

void clear_counters() {
    [[unroll]] for (uint i = ROLLED_ON_CPU(0u); i < radix / RANKING_LANES; ++i) {
        COUNTER(i * THREADS + thread_index()) = 0u;
    }
    barrier();
}

uvec2 count_own_digits() {
    uvec2 keys = uvec2(0u);
    FOR_EACH_OWN_DIGIT(i) {
        if (owns_digits()) {
            for (uint subgroup = ROLLED_ON_CPU(0u); subgroup < RANKING_GROUPS; ++subgroup) {
                keys[i] += COUNTER(subgroup * radix + own_digit(i));
            }
        }
    }
    return keys;
}

// Turns each subgroup's count of a digit into the place where its first such key is staged.
// `place` is that of the own digits' first key.
void turn_counts_into_places(uint place) {
    FOR_EACH_OWN_DIGIT(i) {
        if (owns_digits()) {
            for (uint subgroup = ROLLED_ON_CPU(0u); subgroup < RANKING_GROUPS; ++subgroup) {
                uint keys = COUNTER(subgroup * radix + own_digit(i));
                COUNTER(subgroup * radix + own_digit(i)) = place;
                place += keys;
            }
        }
    }
    barrier();
}

uint place_before(const uint place, const uint item) {
    return item == 0u ? max(place, 1u) - 1u : place - 1u;
}

// Orders the first `size` staged words by the bits that a flip and a shift to the left make of
// them. Odd-even transposition is slow, but nothing is further from its place than its subgroup is
// long.
void repair_order(const uint size, const uint flip, const uint shift) {
    bool swapped;
    do {
        swapped = false;
        for (uint parity = 0u; parity < 2u; parity += rolled(1u)) {
            for (uint place = 2u * thread_index() + parity; place + 1u < size;
                 place += rolled(2u * THREADS)) {
                uvec2 pair = uvec2(staged[place], staged[place + 1u]);
                if ((pair.x ^ flip) << shift > (pair.y ^ flip) << shift) {
                    staged[place] = pair.y;
                    staged[place + 1u] = pair.x;
                    swapped = true;
                }
            }
            barrier();
        }
    } while (workgroup_max(uint(swapped)) != 0u);
}

#endif
