// The groups of threads that each reduce one line. Unlike the scopes of the public file, a group
// may have any size, and only its first thread gets the result.
#ifndef UPSWEEP_OPS_REDUCE_LINES_GROUPS_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_GROUPS_GLSL

#include "collective/threads.glsl"
#include "collective/values.glsl"
#include "ops/reduce_lines/partial.glsl"

struct Group {
    // `size` for a thread that is left over.
    uint rank;
    uint size;
    // The groups whose threads are interleaved, and so the distance between a group's threads.
    uint columns;
    // Among the workgroup's groups, of which there are `count`.
    uint number;
    uint count;
};

Group group_of(const uint size, const uint columns) {
    uint row = thread_index() / columns;
    uint count = THREADS / (size * columns) * columns;
    uint number = row / size * columns + thread_index() % columns;
    return Group(number < count ? row % size : size, size, columns, number, count);
}

Group whole_group() {
    return Group(thread_index(), THREADS, 1u, 0u, 1u);
}

SHARED_VALUES(offered, THREADS)
shared uint offered_indices[GIVES_INDICES ? THREADS : 1u];

Partial offered_by(const uint thread) {
    return Partial(get_offered(thread), GIVES_INDICES ? offered_indices[thread] : NO_INDEX);
}

// A wide operator's code is long, so its merges stay rolled.
const uint ONE_IF_WIDE = WORDS > 2u ? 1u : 0u;

// Gives the first thread the partials of all, in their order. The whole workgroup calls it
// together.
Partial merge_group(const Group group, Partial own) {
    if (group.size > 1u) {
        // The last call's readers must be done.
        barrier();
    }
    [[dont_unroll]] for (uint step = 1u; step < group.size; step *= 4u) {
        uint place = group.rank & (4u * step - 1u);
        if (place != 0u && (place & (step - 1u)) == 0u) {
            put_offered(thread_index(), own.value);
            if (GIVES_INDICES) {
                offered_indices[thread_index()] = own.index;
            }
        }
        barrier();
        if (place == 0u) {
            [[unroll]] for (uint i = 1u; i < 4u; i += 1u + ONE_IF_WIDE * UNKNOWN_ZERO) {
                if (group.rank + i * step < group.size) {
                    own = merge(own, offered_by(thread_index() + i * step * group.columns));
                }
            }
        }
    }
    return own;
}

#endif
