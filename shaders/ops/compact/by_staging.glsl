// A compaction without subgroups. Each thread tests consecutive elements, and lists the kept ones
// in shared memory. From there they are stored side by side, which scattered threads could not do.
#ifndef UPSWEEP_OPS_COMPACT_BY_STAGING_GLSL
#define UPSWEEP_OPS_COMPACT_BY_STAGING_GLSL

#include "collective/workgroup_scan.glsl"
#include "interface/path.h"
#include "ops/compact/kept.glsl"
#include "ops/compact/predicate.glsl"
#include "quirks.glsl"

#if !SUBGROUPS
// Elements that are tested themselves, and held, are listed as they are. Others by their indices.
const bool LISTS_WORDS =
    BOTH(BOTH(TESTS_WORDS, IN_REGISTERS), BOTH(PREDICATE != Predicate_flag, !GIVES_INDICES));

// Behind the list, each thread has a place for the words that it drops.
shared uint listed[PASS == Pass_multi_pass_reduce ? 1u : TILE_ITEMS + (LISTS_WORDS ? THREADS : 0u)];

// GLSL cannot pass an array whose size is a parameter.
InputVector held_vectors[LISTS_WORDS ? VECTORS_PER_THREAD : 1u];

uint first_index(const uint tile) {
    return tile * TILE_ITEMS + thread_index() * ITEMS_PER_THREAD;
}

bool has_full_vectors(const uint tile, const uint count) {
    return TESTS_WORDS && first_index(tile) + ITEMS_PER_THREAD <= count;
}

void load_tested(const uint tile, const uint count) {
    if (LISTS_WORDS) {
        if (has_full_vectors(tile, count)) {
            FOR_EACH_VECTOR(v) {
                held_vectors[v] = load_vector(tested_words(), first_index(tile), v * VECTOR_LENGTH);
            }
        }
    }
}

uint test_full_vectors(const uint first) {
    uint mask = 0u;
    FOR_EACH_VECTOR(v) {
        InputVector words;
        if (LISTS_WORDS) {
            words = held_vectors[v];
        } else {
            words = load_vector(tested_words(), first, v * VECTOR_LENGTH);
        }
        [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
            mask |= element_of(words, e) << (v * VECTOR_LENGTH + e);
        }
    }
    return mask;
}

Kept count_kept(const uint tile, const uint count) {
    uint first = first_index(tile);
    uint mask = 0u;
    if (has_full_vectors(tile, count)) {
        mask = test_full_vectors(first);
    } else {
        uint end = min(first + ITEMS_PER_THREAD, count);
        [[dont_unroll]] for (uint index = first; index < end; index += TESTS_AT_ONCE) {
            mask |= test_several(index, 1u, end) << (index - first);
        }
    }
    uint in_tile;
    uint earlier = upsweep_exclusive_scan(uint(bitCount(mask)), in_tile);
    return Kept(mask, in_tile, earlier);
}

void list_held_words(const Kept kept) {
    uint rank = kept.earlier;
    FOR_EACH_VECTOR(v) {
        [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
            uint keeps = kept.mask >> (v * VECTOR_LENGTH + e) & 1u;
            listed[keeps != 0u ? rank : TILE_ITEMS + thread_index()] = held_vectors[v].words[e];
            rank += keeps;
        }
    }
}

void gather_kept(const uint tile, const uint count, Kept kept) {
    if (LISTS_WORDS) {
        if (has_full_vectors(tile, count)) {
            list_held_words(kept);
            kept.mask = 0u;
        }
    }
    uint rank = kept.earlier;
    [[dont_unroll]] for (uint mask = kept.mask; mask != 0u; mask &= mask - 1u) {
        uint index = constants.counted_before + first_index(tile) + uint(findLSB(mask));
        listed[rank++] = LISTS_WORDS ? tested_word(index, 0u) : index;
    }
    barrier();
}

uint listed_word(const uint word) {
    if (LISTS_WORDS) {
        return listed[word];
    }
    return element_word(listed[word / ELEMENT_WORDS], word % ELEMENT_WORDS);
}

void store_elements(const uint before_tile, const uint elements) {
    uint start = offset_of(output_binding) + before_tile * ELEMENT_WORDS;
    uint words = elements * ELEMENT_WORDS;
    // Neighbouring threads then share whole cache lines. Those that wrap below 0 sit out.
    uint misalignment = start % 32u;
    [[dont_unroll]] for (uint step = 0u; step < words + misalignment;
                         step += VECTOR_LENGTH * THREADS) {
        uint moved[VECTOR_LENGTH];
        [[unroll]] for (uint i = 0u; i < VECTOR_LENGTH; ++i) {
            uint word = step + i * THREADS + thread_index() - misalignment;
            if (word < words) {
                moved[i] = listed_word(word);
            }
        }
        [[unroll]] for (uint i = 0u; i < VECTOR_LENGTH; ++i) {
            uint word = step + i * THREADS + thread_index() - misalignment;
            if (word < words) {
                output_words[start + word] = moved[i];
            }
        }
    }
}

// Each thread fills a word. Those at the two ends are shared with other workgroups, or the host.
void store_narrow_elements(const uint before_tile, const uint elements) {
    const uint in_word = 32u / ELEMENT_BITS;
    uint start = offset_of(output_binding) + before_tile;
    uint misalignment = start % in_word;
    uint words = elements == 0u ? 0u : divide_up(misalignment + elements, in_word);
    [[dont_unroll]] for (uint word = thread_index(); word < words; word += THREADS) {
        uint units = 0u;
        uint filled = 0u;
        [[unroll]] for (uint i = 0u; i < in_word; ++i) {
            uint rank = word * in_word + i - misalignment;
            uint unit = offset_of(elements_binding) + listed[min(rank, elements - 1u)];
            uint mask = rank < elements ? unit_mask(ELEMENT_BITS) << i * ELEMENT_BITS : 0u;
            units |=
                LOAD_UNIT_UNMASKED(elements_words, unit, ELEMENT_BITS) << i * ELEMENT_BITS & mask;
            filled |= mask;
        }
        if (filled == ~0u) {
            output_words[start / in_word + word] = units;
        } else {
            atomicAnd(output_words[start / in_word + word], ~filled);
            atomicOr(output_words[start / in_word + word], units);
        }
    }
}

void store_kept(const uint tile, const Kept kept, const uint before_tile) {
    uint room = constants.element_room - min(before_tile, constants.element_room);
    if (ELEMENT_BITS < 32u) {
        store_narrow_elements(before_tile, min(kept.count, room));
    } else if (MOVES_ELEMENTS) {
        store_elements(before_tile, min(kept.count, room));
    }
    if (GIVES_INDICES) {
        [[dont_unroll]] for (uint rank = thread_index(); rank < kept.count; rank += THREADS) {
            store_index(true, before_tile + rank, listed[rank]);
        }
    }
}
#endif

#endif
