// The threads that reduce one line together. A crew may have any size.
#ifndef UPSWEEP_OPS_REDUCE_LINES_CREW_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_CREW_GLSL

#include "collective/item.glsl"
#include "collective/team.glsl"
#include "ops/reduce_lines/tally.glsl"

struct Crew {
    // `size` for a thread that is left over.
    uint member;
    uint size;
    // The crews whose threads are interleaved, and so the threads from one member to the next.
    uint columns;
    // Among the workgroup's crews, of which there are `count`.
    uint number;
    uint count;
};

Crew crew_of(const uint size, const uint columns) {
    uint row = thread_index() / columns;
    uint count = THREADS / (size * columns) * columns;
    uint number = row / size * columns + thread_index() % columns;
    return Crew(number < count ? row % size : size, size, columns, number, count);
}

#define whole_crew() Crew(thread_index(), THREADS, 1u, 0u, 1u)

SHARED_VALUES(offered, THREADS)
shared uint offered_indices[GIVES_INDICES ? THREADS : 1u];

// Gives the first member the tallies of all, in their order. The whole workgroup calls it together.
Tally merge_crew(const Crew crew, Tally own) {
    if (crew.size > 1u) {
        // The last call's readers must be done.
        barrier();
    }
    [[dont_unroll]] for (uint step = 1u; step < crew.size; step *= 4u) {
        uint place = crew.member & (4u * step - 1u);
        if (place != 0u && (place & (step - 1u)) == 0u) {
            put_offered(thread_index(), own.value);
            if (GIVES_INDICES) {
                offered_indices[thread_index()] = own.index;
            }
        }
        barrier();
        uint end = place == 0u ? min(4u * step, crew.size - crew.member) : 0u;
        [[dont_unroll]] for (uint further = step; further < end; further += step) {
            uint thread = thread_index() + further * crew.columns;
            own = merge(own, Tally(get_offered(thread),
                                   GIVES_INDICES ? offered_indices[thread] : NO_INDEX));
        }
    }
    return own;
}

#endif
