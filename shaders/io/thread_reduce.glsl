// One thread's part in reducing input that no workgroup holds in registers.
#ifndef UPSWEEP_IO_THREAD_REDUCE_GLSL
#define UPSWEEP_IO_THREAD_REDUCE_GLSL

#include "interface/path.h"
#include "io/input.glsl"
#include "quirks.glsl"

// The loads that a thread has in flight. Beside a tile of its own it has few registers to spare,
// and its code there is rarely run.
const bool ONLY_REDUCES = EITHER(PASS == Pass_multi_pass_reduce, PASS == Pass_one_workgroup);
const uint BATCH = ONE_IF_VECTORS_ROLL != 0u   ? 1u
                   : ONLY_REDUCES              ? VECTORS_PER_THREAD
                   : VECTORS_PER_THREAD >= 16u ? VECTORS_PER_THREAD / 4u
                                               : 1u;

Value reduce_elements(const Sequence source, const Bounds bounds) {
    Value total = identity();
    [[dont_unroll]] for (uint index = bounds.begin; index < bounds.end; index += rolled(1u)) {
        total = combine(total, load_element(source, index));
    }
    return total;
}

// The full vectors at `first`, `first + step` and so on, after `total`.
Value reduce_full_vectors(const Sequence source, uint first, const uint step, const uint end,
                          Value total) {
    if (BATCH > 1u) {
        // Loads under a condition would spill, so the last batch may repeat its first vector.
        [[dont_unroll]] for (; first < end && (!INPUT_FILLS_BLOCKS || has_input_blocks(source));
                             first += rolled(BATCH * step)) {
            InputVector vectors[BATCH];
            [[unroll]] for (uint i = 0u; i < BATCH; ++i) {
                uint further = i * step < end - first ? i * step : 0u;
                vectors[i] = INPUT_FILLS_BLOCKS ? load_blocks(source, first, further)
                                                : load_units(source, first, further);
            }
            if (ONLY_REDUCES) {
                vectors[0].words[0] =
                    waiting_for(vectors[BATCH - 1u].words[0], vectors[0].words[0]);
            }
            [[unroll]] for (uint i = 0u; i < BATCH; ++i) {
                Value through = combine(total, reduce_vector(vectors[i]));
                total = i * step < end - first ? through : total;
            }
        }
    }
    if (EITHER(BATCH == 1u, INPUT_FILLS_BLOCKS)) {
        [[dont_unroll]] for (; first < end; first += rolled(step)) {
            total = combine(total, reduce_vector(BATCH == 1u ? load_vector(source, first, 0u)
                                                             : load_units(source, first, 0u)));
        }
    }
    return total;
}

const bool MAY_START_IN_A_VECTOR = BOTH(VECTOR_LENGTH > 1u, EITHER(ALIGNS_TILES, SEGMENTED));

// The results of all `threads`, combined in their order, give the elements within `bounds` from the
// index `first` on. Unless the order is free, each takes consecutive vectors, as the tile's owner
// does when it rakes. So a sum that keeps its order gets the same bits as there.
Value thread_reduce(const Sequence source, Bounds bounds, const uint first, const uint thread,
                    const uint threads) {
    if (ANY_ORDER) {
        bounds.begin = first;
    } else {
        uint base = bounds.begin / VECTOR_LENGTH * VECTOR_LENGTH;
        uint each = max(divide_up(bounds.end - base, VECTOR_LENGTH * threads), VECTORS_PER_THREAD) *
                    VECTOR_LENGTH;
        bounds = Bounds(clamp(base + thread * each, first, bounds.end),
                        clamp(base + (thread + 1u) * each, first, bounds.end));
    }
    uint full_begin = min(divide_up(bounds.begin, VECTOR_LENGTH) * VECTOR_LENGTH, bounds.end);
    uint full_end = max(bounds.end / VECTOR_LENGTH * VECTOR_LENGTH, full_begin);
    bool takes_partial_vectors = !ANY_ORDER || thread == 0u;
    Value total = identity();
    if (MAY_START_IN_A_VECTOR) {
        total =
            reduce_elements(source, Bounds(bounds.begin, takes_partial_vectors ? full_begin : 0u));
    }
    total =
        reduce_full_vectors(source, full_begin + (ANY_ORDER ? thread * VECTOR_LENGTH : 0u),
                            ANY_ORDER ? threads * VECTOR_LENGTH : VECTOR_LENGTH, full_end, total);
    if (VECTOR_LENGTH > 1u) {
        if (takes_partial_vectors && full_end < bounds.end) {
            total = combine(total, reduce_elements(source, Bounds(full_end, bounds.end)));
        }
    }
    return total;
}

#endif
