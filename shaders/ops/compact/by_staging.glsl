// A compaction without subgroups. Each thread tests consecutive elements, and lists the kept ones'
// indices in shared memory. From there they are stored side by side, which scattered threads could
// not do.
#ifndef UPSWEEP_OPS_COMPACT_BY_STAGING_GLSL
#define UPSWEEP_OPS_COMPACT_BY_STAGING_GLSL

#include "collective/workgroup_scan.glsl"
#include "ops/compact/kept.glsl"
#include "ops/compact/predicate.glsl"
#include "quirks.glsl"

#if !SUBGROUPS
const uint OWN_ELEMENTS = RUNS * RUN_LENGTH;

shared uint staged_indices[PASS == Pass_partition_totals ? 1u : TILE];

#define first_index(tile) ((tile)*TILE + thread_index() * OWN_ELEMENTS)

// Nothing is held.
void load_tested(const uint tile, const uint count) {}

uint test_whole_runs(const uint first) {
    uint mask = 0u;
    FOR_EACH_RUN(run) {
        InputRun words = load_run(tested_words(), first, run * RUN_LENGTH);
        [[unroll]] for (uint e = 0u; e < RUN_LENGTH; ++e) {
            mask |= element_of(words, e) << (run * RUN_LENGTH + e);
        }
    }
    return mask;
}

Kept count_kept(const uint tile, const uint count) {
    uint first = first_index(tile);
    uint mask = 0u;
    if (TESTS_WORDS && first + OWN_ELEMENTS <= count) {
        mask = test_whole_runs(first);
    } else {
        uint end = min(first + OWN_ELEMENTS, count);
        [[dont_unroll]] for (uint index = first; index < end; index += TESTS_AT_ONCE) {
            mask |= test_several(index, 1u, end) << (index - first);
        }
    }
    Scanned scanned = workgroup_scan(team_of(0u), headless(uint(bitCount(mask))));
    return Kept(mask, scanned.total.value, scanned.earlier.value);
}

void gather_kept(const uint tile, Kept kept) {
    uint rank = kept.earlier;
    [[dont_unroll]] for (uint mask = kept.mask; mask != 0u; mask &= mask - 1u) {
        staged_indices[rank++] = constants.counted_before + first_index(tile) + uint(findLSB(mask));
    }
    barrier();
}

void store_elements(const uint before_tile, const uint elements) {
    uint start = offset_of(output_role) + before_tile * ELEMENT_WORDS;
    uint words = elements * ELEMENT_WORDS;
    // Neighbouring threads then share whole cache lines. Those that wrap below 0 sit out.
    uint lead = start % 32u;
    [[dont_unroll]] for (uint step = 0u; step < words + lead; step += RUN_LENGTH * THREADS) {
        uint moved[RUN_LENGTH];
        [[unroll]] for (uint i = 0u; i < RUN_LENGTH; ++i) {
            uint word = step + i * THREADS + thread_index() - lead;
            if (word < words) {
                moved[i] = element_word(staged_indices[word / ELEMENT_WORDS], word % ELEMENT_WORDS);
            }
        }
        [[unroll]] for (uint i = 0u; i < RUN_LENGTH; ++i) {
            uint word = step + i * THREADS + thread_index() - lead;
            if (word < words) {
                output_words[start + word] = moved[i];
            }
        }
    }
}

// Each thread fills a word. Those at the two ends are shared with other workgroups, or the host.
void store_narrow_elements(const uint before_tile, const uint elements) {
    const uint in_word = items_in_word(ELEMENT_BITS);
    uint start = offset_of(output_role) + before_tile;
    uint lead = start % in_word;
    uint words = elements == 0u ? 0u : divide_up(lead + elements, in_word);
    [[dont_unroll]] for (uint word = thread_index(); word < words; word += THREADS) {
        uint items = 0u;
        uint filled = 0u;
        [[unroll]] for (uint i = 0u; i < in_word; ++i) {
            uint rank = word * in_word + i - lead;
            uint item = offset_of(elements_role) + staged_indices[min(rank, elements - 1u)];
            uint mask = rank < elements ? item_mask(ELEMENT_BITS) << i * ELEMENT_BITS : 0u;
            items |=
                load_item_unmasked(elements_words, item, ELEMENT_BITS) << i * ELEMENT_BITS & mask;
            filled |= mask;
        }
        if (filled == ~0u) {
            output_words[start / in_word + word] = items;
        } else {
            atomicAnd(output_words[start / in_word + word], ~filled);
            atomicOr(output_words[start / in_word + word], items);
        }
    }
}

void store_kept(const uint tile, const Kept kept, const uint before_tile) {
    uint room = constants.element_room - min(before_tile, constants.element_room);
    if (ELEMENT_BITS < 32u) {
        store_narrow_elements(before_tile, min(kept.count, room));
    } else {
        store_elements(before_tile, min(kept.count, room));
    }
    if (GIVES_INDICES) {
        [[dont_unroll]] for (uint rank = thread_index(); rank < kept.count; rank += THREADS) {
            store_index(true, before_tile + rank, staged_indices[rank]);
        }
    }
}
#endif

#endif
