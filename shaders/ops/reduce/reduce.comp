#version 450
#extension GL_GOOGLE_include_directive : require

// Both passes of a reduction. In the first, each workgroup leaves a partial value in the scratch.
// In the second, a single workgroup writes the total. All but a long input need only one: a single
// workgroup takes it all, or gathers from the others.

#include "collective/workgroup_scan.glsl"
#include "interface/reduce.h"
#include "io/carry.glsl"
#include "io/count.glsl"
#include "io/scratch.glsl"
#include "io/thread_reduce.glsl"
#include "prefix/gathering.glsl"

uint partial_word(const uint number) {
    return offset_of(scratch_binding) + scratch_header + number * WORDS;
}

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

Bounds input_bounds() {
    uint begin = ALIGNS_TILES ? constants.misalignment : 0u;
    return Bounds(begin, begin + live_count(0u, constants.count));
}

// No more than a tile, which is one workgroup's in one dispatch.
const uint FEW_ELEMENTS = (VECTOR_LENGTH > 1u ? 2u : 1u) * BATCH * THREADS;

// A few elements take as long as their instructions, so this knows nothing of vectors.
Value own_of_few() {
    Bounds bounds = input_bounds();
    Sequence source = input_from(constants.counted_before, bounds);
    Value total = identity();
    [[dont_unroll]] for (; bounds.begin < bounds.end; bounds.begin += BATCH * THREADS) {
        [[unroll]] for (uint i = 0u; i < BATCH; ++i) {
            uint index = bounds.begin + i * THREADS + thread_index();
            Value through = combine(total, load_element(source, min(index, bounds.end - 1u)));
            total = index < bounds.end ? through : total;
        }
    }
    return total;
}

// In any order, all workgroups read neighbouring memory at all times, in one step. Otherwise each
// has a partition, and takes a tile a step.
Value reduce_share(const uint share) {
    uint shares = gl_NumWorkGroups.x;
    Bounds bounds = input_bounds();
    uint begin = bounds.begin;
    Sequence source = input_from(constants.counted_before, bounds);
    uint tiles = divide_up(bounds.end, TILE_ITEMS);
    uint steps = ANY_ORDER || constants.partials != 0u ? 1u : divide_up(tiles, shares);
    Value total = identity();
    [[dont_unroll]] for (uint step = 0u; step < steps; ++step) {
        uint first = (share * steps + step) * TILE_ITEMS;
        Value own;
        if (constants.partials != 0u) {
            own = own_partials();
        } else if (ANY_ORDER) {
            own = thread_reduce(source, bounds, begin, share * THREADS + thread_index(),
                                shares * THREADS);
        } else {
            Bounds tile =
                Bounds(clamp(first, begin, bounds.end), min(first + TILE_ITEMS, bounds.end));
            own = thread_reduce(source, tile, tile.begin, thread_index(), THREADS);
        }
        total = combine(total, upsweep_reduce(own));
    }
    return total;
}

// Only the first workgroup gets the value of all.
Value reduce_and_gather() {
    if (ANY_ORDER) {
        if (constants.count <= FEW_ELEMENTS) {
            return upsweep_reduce(own_of_few());
        }
    }
    uint share = gl_WorkGroupID.x;
    if (!GATHERS) {
        return reduce_share(share);
    }
    bool gathers = constants.total_is != TotalIs_unwanted && gl_NumWorkGroups.x > 1u;
    start_votes();
    start_gathering(0u, gathers ? gl_NumWorkGroups.x : 0u, share);
    Value total;
    [[dont_unroll]] while (share != NO_SHARE) {
        total = reduce_share(share);
        share = gathers ? hand_in(share, total, 0u) : NO_SHARE;
    }
    if (gathers && gathering.is_first_workgroup) {
        total = upsweep_reduce(value_in(gathering.watched));
    }
    return total;
}

// Only one thread reads the initial value, so the total may replace it.
void finish(Value total) {
    if (constants.initial_from != InitialFrom_identity) {
        uint words[WORDS];
        FOR_EACH_WORD(words[i] = constants.initial[i])
        total = combine(load_initial(constants.initial_from, 0u, words), total);
    }
    store_total(TotalIs_combined, 0u, total);
}

void main() {
    Value total = reduce_and_gather();
    if (constants.total_is != TotalIs_unwanted) {
        wait_before_total(/*replaces_initial=*/false);
        if (thread_index() == 0u && gl_WorkGroupID.x == 0u) {
            finish(total);
        }
    } else if (thread_index() == 0u) {
        uint words[WORDS];
        pack(total, words);
        FOR_EACH_WORD(scratch_words[partial_word(gl_WorkGroupID.x) + i] = words[i])
    }
}
