#version 450
#extension GL_GOOGLE_include_directive : require

// Both passes of a reduction. In the first, each workgroup leaves a partial value in the scratch.
// In the second, a single workgroup writes the total. A short input needs only one: a single
// workgroup takes it all, or collects from the few others.

#include "collective/share.glsl"
#include "collective/workgroup_scan.glsl"
#include "interface/reduce.h"
#include "io/carry.glsl"
#include "io/count.glsl"
#include "io/scratch.glsl"
#include "ops/reduce/collection.glsl"

#define partial_word(number) (offset_of(scratch_role) + scratch_header + (number)*WORDS)

Value own_partials() {
    uint each = divide_up(constants.partials, THREADS);
    uint end = min((thread_index() + 1u) * each, constants.partials);
    Value total = identity();
    [[dont_unroll]] for (uint number = thread_index() * each; number < end; ++number) {
        uint words[WORDS];
        FOR_EACH_WORD(words[i] = scratch_words[partial_word(number) + i])
        total = combine(total, unpack(words));
    }
    return total;
}

// In any order, all workgroups read neighbouring memory at all times, in one step. Otherwise each
// has a partition, and takes a tile a step.
Value reduce_partition(const uint partitions) {
    uint lead = SHIFTS ? constants.lead : 0u;
    Bounds bounds = Bounds(lead, lead + live_count(offset_of(count_role), 0u, constants.count));
    Sequence source = sequence_of(offset_of(input_role), INPUT_ITEMS, bounds);
    uint tiles = divide_up(bounds.end, TILE);
    uint steps = ANY_ORDER || constants.partials != 0u ? 1u : divide_up(tiles, partitions);
    Value total = identity();
    [[dont_unroll]] for (uint step = 0u; step < steps; ++step) {
        uint first = (gl_WorkGroupID.x * steps + step) * TILE;
        Value own;
        if (constants.partials != 0u) {
            own = own_partials();
        } else if (ANY_ORDER) {
            own = reduce_share(source, bounds, gl_WorkGroupID.x * THREADS + thread_index(),
                               partitions * THREADS);
        } else {
            Bounds tile = Bounds(clamp(first, lead, bounds.end), min(first + TILE, bounds.end));
            own = reduce_share(source, tile, thread_index(), THREADS);
        }
        total = combine(total, workgroup_reduce(team_of(0u), headless(own)).value);
    }
    return total;
}

// Only the first workgroup gets the value of all.
Value reduce_and_collect() {
    uint partitions = gl_NumWorkGroups.x;
    bool collects = COLLECTS && constants.total_is != TotalIs_unwanted && partitions > 1u;
    if (collects) {
        open_collection();
    }
    Value total;
    [[dont_unroll]] do {
        total = reduce_partition(partitions);
        collects = collects && partitions > 1u;
        if (collects) {
            collects = !collect(total);
        }
        partitions = 1u;
    }
    while (COLLECTS && collects)
        ;
    return total;
}

void main() {
    uint words[WORDS];
    FOR_EACH_WORD(words[i] = constants.initial[i / 4u][i % 4u])
    Value initial = load_initial(constants.initial_from, offset_of(initial_role), words);
    Value total = combine(initial, reduce_and_collect());
    if (constants.total_is != TotalIs_unwanted) {
        finish_reading_ends(constants.initial_from);
        if (thread_index() == 0u && gl_WorkGroupID.x == 0u) {
            store_total(constants.total_is, offset_of(total_role), total);
        }
    } else if (thread_index() == 0u) {
        pack(total, words);
        FOR_EACH_WORD(scratch_words[partial_word(gl_WorkGroupID.x) + i] = words[i])
    }
}
