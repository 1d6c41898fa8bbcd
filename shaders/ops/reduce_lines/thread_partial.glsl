// What one thread reduces of its group's part.
#ifndef UPSWEEP_OPS_REDUCE_LINES_THREAD_PARTIAL_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_THREAD_PARTIAL_GLSL

#include "ops/reduce_lines/groups.glsl"
#include "ops/reduce_lines/stored_partials.glsl"

// Every `step`th number from `first` on.
struct Turns {
    uint first;
    uint step;
};

// Among the threads of all groups that share the line.
Turns own_turns(const Part part, const Group group) {
    return Turns(part.share.number * group.size + group.rank, part.share.count * group.size);
}

// As many numbers as those turns have, but consecutive ones.
Bounds strip_of(const Bounds bounds, const Turns turns, const uint multiple) {
    uint each = divide_up(bounds.end - bounds.begin, turns.step * multiple) * multiple;
    uint begin = min(bounds.begin + turns.first * each, bounds.end);
    return Bounds(begin, min(begin + each, bounds.end));
}

Partial add_elements(Partial partial, const Sequence elements, const Bounds bounds,
                     const Turns turns) {
    [[dont_unroll]] for (uint index = bounds.begin + turns.first; index < bounds.end;
                         index += rolled(turns.step)) {
        partial = merge(partial, partial_of(load_element(elements, index), index));
    }
    return partial;
}

Partial add_vector(Partial partial, InputVector vector, const uint index) {
    [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
        partial = merge(partial, partial_of(element_of(vector, e), index + e));
    }
    return partial;
}

// Argmin and argmax first find a thread's best vector, and only then the best element in that.
const bool CHOOSES_VECTOR = BOTH(GIVES_INDICES, VECTOR_LENGTH > 1u);

struct BestVector {
    InputVector vector;
    // Its best merit, and its first index.
    Partial partial;
};

// Vectors come in ascending order, so a later one needs more merit.
void offer_vector(inout BestVector best, InputVector vector, const uint index) {
#ifdef HAS_MERITS
    Partial offered = partial_of(reduce_vector(vector), index);
    bool is_better = has_more_merit(offered.value, best.partial.value);
    bool is_first = best.partial.index == NO_INDEX;
    bool wins = is_better || is_first;
    best.partial =
        Partial(wins ? offered.value : best.partial.value, wins ? index : best.partial.index);
    [[unroll]] for (uint i = 0u; i < DIVIDE_UP(INPUT_VECTOR_BITS, 32u); ++i) {
        best.vector.words[i] = wins ? vector.words[i] : best.vector.words[i];
    }
#endif
}

// VECTORS_PER_THREAD loads are in flight. Those past the last vector repeat it.
Partial add_vectors(Partial partial, const Sequence elements, const uint begin, const uint vectors,
                    const Turns turns) {
    BestVector best;
    best.partial = empty_partial();
    [[dont_unroll]] for (uint first = turns.first; first < vectors;
                         first += rolled(VECTORS_PER_THREAD * turns.step)) {
        InputVector loaded[VECTORS_PER_THREAD];
        [[unroll]] for (uint i = 0u; i < VECTORS_PER_THREAD; ++i) {
            uint index = begin + min(first + i * turns.step, vectors - 1u) * VECTOR_LENGTH;
            loaded[i] = INPUT_FILLS_BLOCKS
                            ? load_blocks(skip_to(elements, begin), 0u, index - begin)
                            : load_units(skip_to(elements, index), 0u, 0u);
        }
        if (BOTH(GATHERS, !BY_SEGMENTS)) {
            loaded[0].words[0] =
                waiting_for(loaded[VECTORS_PER_THREAD - 1u].words[0], loaded[0].words[0]);
        }
        [[unroll]] for (uint i = 0u; i < VECTORS_PER_THREAD; ++i) {
            uint vector = first + i * turns.step;
            if (CHOOSES_VECTOR) {
                offer_vector(best, loaded[i], begin + min(vector, vectors - 1u) * VECTOR_LENGTH);
            } else {
                Partial through = add_vector(partial, loaded[i], begin + vector * VECTOR_LENGTH);
                if (vector < vectors) {
                    partial = through;
                }
            }
        }
    }
    if (CHOOSES_VECTOR) {
        if (best.partial.index != NO_INDEX) {
            partial = add_vector(partial, best.vector, best.partial.index);
        }
    }
    return partial;
}

// The full vectors within `bounds`, which start on blocks where the kernel loads those.
Bounds full_vectors_in(const Sequence elements, const Bounds bounds) {
    uint begin = bounds.begin;
    if (INPUT_FILLS_BLOCKS) {
        uint units = (0u - linear_unit(elements, begin)) % (1u << INPUT_BLOCK_SHIFT);
        begin += INPUT_UNITS == 1u ? units : units / 2u;
        if (begin > bounds.end || !has_input_blocks(skip_to(elements, begin))) {
            begin = bounds.end;
        }
    }
    return Bounds(begin, bounds.end - (bounds.end - begin) % VECTOR_LENGTH);
}

// Where the order is free, threads take turns, so that their loads coalesce.
Partial reduce_own_elements(const Part part, const Group group) {
    Turns turns = own_turns(part, group);
    Bounds bounds = part.bounds;
    if (!COMMUTATIVE) {
        bounds = strip_of(bounds, turns, VECTOR_LENGTH);
        turns = Turns(0u, 1u);
    }
    Bounds full = full_vectors_in(part.elements, bounds);
    Partial partial = empty_partial();
    if (INPUT_FILLS_BLOCKS) {
        partial = add_elements(partial, part.elements, Bounds(bounds.begin, full.begin), turns);
    }
    partial = add_vectors(partial, part.elements, full.begin,
                          (full.end - full.begin) / VECTOR_LENGTH, turns);
    if (VECTOR_LENGTH > 1u) {
        partial = add_elements(partial, part.elements, Bounds(full.end, bounds.end), turns);
    }
    return partial;
}

Partial reduce_own_partials(const Part part, const Group group) {
    Bounds chunks = strip_of(part.bounds, own_turns(part, group), 1u);
    Partial partial = empty_partial();
    [[dont_unroll]] for (uint chunk = chunks.begin; chunk < chunks.end; ++chunk) {
        partial = merge(partial, load_partial(cell_of_chunk(part.line, chunk)));
    }
    return partial;
}

#endif
