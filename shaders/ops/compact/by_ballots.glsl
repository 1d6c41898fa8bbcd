// A compaction with subgroups. A ballot ranks the items that a subgroup loaded side by side, and
// the kept ones are stored side by side straight from their registers.
#ifndef UPSWEEP_OPS_COMPACT_BY_BALLOTS_GLSL
#define UPSWEEP_OPS_COMPACT_BY_BALLOTS_GLSL

#include "collective/ballots.glsl"
#include "collective/workgroup_scan.glsl"
#include "ops/compact/kept.glsl"
#include "ops/compact/predicate.glsl"
#include "quirks.glsl"

#if SUBGROUPS
// GLSL cannot pass an array whose size is a parameter.
uint held_words[ITEMS_PER_THREAD];
uint high_words[COMPARES_TWO_WORDS ? ITEMS_PER_THREAD : 1u];

uint first_index(const uint tile) {
    return tile * TILE_ITEMS + thread_index() / LANES * (LANES * ITEMS_PER_THREAD) + lane_index();
}

uint present_items(const uint tile, const uint count) {
    return divide_up(count - min(first_index(tile), count), LANES);
}

// Items past the end repeat the last element.
void load_tested(const uint tile, const uint count) {
    if (count == 0u) {
        return;
    }
    uint start = tested_words().start;
    FOR_EACH_ITEM(item) {
        uint unit = min(start + first_index(tile) + item * LANES, start + count - 1u);
        if (COMPARES_TWO_WORDS) {
            held_words[item] = tested_word(unit - offset_of(input_binding), 0u);
            high_words[item] = tested_word(unit - offset_of(input_binding), 1u);
        } else {
            held_words[item] = load_tested_unit(unit);
        }
    }
}

// The first lane's key follows the last lane's of the item before.
uint find_new_keys(const uint tile, const uint count) {
    uint first = first_index(tile) - lane_index();
    uint index = constants.counted_before + first;
    uint last_key = index != 0u && first < count ? tested_word(index - 1u, 0u) : 0u;
    last_key = canonical_key(last_key);
    uint mask = uint(index + lane_index() == 0u);
    FOR_EACH_ITEM(item) {
        uint key = canonical_key(held_words[item]);
        uint key_before = subgroupShuffle(lane_index() == LANES - 1u ? last_key : key,
                                          (lane_index() + LANES - 1u) % LANES);
        last_key = key;
        mask |= min((key_before ^ last_key) & constants.low_key_mask, 1u) << item;
    }
    return mask;
}

Kept count_kept(const uint tile, const uint count) {
    uint mask = 0u;
    if (FINDS_KEYS) {
        mask = find_new_keys(tile, count);
    } else if (COMPARES_TWO_WORDS) {
        FOR_EACH_ITEM(item) {
            mask |= compare_two_words(held_words[item], high_words[item]) << item;
        }
    } else {
        FOR_EACH_ITEM(item) {
            mask |= lift(held_words[item]) << item;
        }
    }
    uint present = present_items(tile, count);
    mask &= present < 32u ? (1u << present) - 1u : ~0u;
    uint in_tile;
    uint in_subgroup = upsweep_subgroup_inclusive_scan(uint(bitCount(mask)));
    uint earlier = upsweep_exclusive_scan(in_subgroup, in_tile, own_scope());
    return Kept(mask, in_tile, earlier);
}

bool keeps(const Kept kept, const uint item) {
    return (kept.mask & 1u << item) != 0u;
}

// Flagged elements of one word take their flags' registers, and load during the look-back.
void gather_kept(const uint tile, const uint count, Kept kept) {
    if (BOTH(MOVES_ELEMENTS, BOTH(PREDICATE == Predicate_flag, ELEMENT_WORDS == 1u))) {
        uint first = recomputed(constants.counted_before + first_index(tile), 1u);
        kept.mask = constants.element_room != 0u ? kept.mask : 0u;
        FOR_EACH_ITEM(item) {
            if (keeps(kept, item)) {
                held_words[item] = element_word(first, item * LANES);
            }
        }
    }
}

// Lanes take the words of the subgroup's elements in turn, whichever element they belong to.
void copy_wide_elements(const uint first, const uint first_rank, uvec4 votes) {
    [[dont_unroll]] for (uint i = rolled(0u); i < ELEMENT_WORDS; ++i) {
        uint word = i * LANES + lane_index();
        uint lane = word / ELEMENT_WORDS;
        uint rank = first_rank + voters_below(votes, lane);
        if (first_rank + voters_below(votes, lane + 1u) != rank && rank < constants.element_room) {
            output_words[offset_of(output_binding) + rank * ELEMENT_WORDS + word % ELEMENT_WORDS] =
                element_word(first, word);
        }
    }
}

void store_pairs(const Kept kept, const uint first, uint first_rank) {
    FOR_EACH_ITEM(item) {
        uint in_subgroup;
        uint rank = first_rank + upsweep_subgroup_rank(keeps(kept, item), in_subgroup);
        bool stores = keeps(kept, item);
        stores = stores && rank < constants.element_room;
        if (stores) {
            output_words[offset_of(output_binding) + 2u * rank] = held_words[item];
            output_words[offset_of(output_binding) + 2u * rank + 1u] = high_words[item];
        }
        store_index(keeps(kept, item), rank, first + item * LANES);
        first_rank += in_subgroup;
    }
}

void store_kept(const uint tile, const Kept kept, const uint before_tile) {
    uint first = constants.counted_before + first_index(tile);
    uint first_rank = before_tile + kept.earlier;
    if (ELEMENT_WORDS == 1u) {
        // With the offset in the place already, a store is too short for a branch.
        uint place = offset_of(output_binding) + first_rank;
        uint end = offset_of(output_binding) + constants.element_room;
        FOR_EACH_ITEM(item) {
            uint in_subgroup;
            uint own_place = place + upsweep_subgroup_rank(keeps(kept, item), in_subgroup);
            bool stores = keeps(kept, item);
            stores = stores && own_place < end;
            if (MOVES_ELEMENTS) {
                if (stores) {
                    output_words[own_place] = held_words[item];
                }
            }
            store_index(keeps(kept, item), own_place - offset_of(output_binding),
                        first + item * LANES);
            place += in_subgroup;
        }
    } else if (COMPARES_TWO_WORDS) {
        store_pairs(kept, first, first_rank);
    } else {
        [[dont_unroll]] for (uint item = rolled(0u); item < ITEMS_PER_THREAD; ++item) {
            uvec4 votes = subgroupBallot(keeps(kept, item));
            copy_wide_elements(first - lane_index() + item * LANES, first_rank, votes);
            store_index(keeps(kept, item), first_rank + voters_below(votes, lane_index()),
                        first + item * LANES);
            first_rank += voters_below(votes, LANES);
        }
    }
}
#endif

#endif
