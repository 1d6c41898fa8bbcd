// Loads a tile, and sorts it by one digit in shared memory.
#ifndef UPSWEEP_OPS_SORT_STAGE_GLSL
#define UPSWEEP_OPS_SORT_STAGE_GLSL

#include "interface/sort_scatter.h"
#include "ops/sort/rank.glsl"
#include "ops/sort/tile_digits.glsl"
#include "quirks.glsl"

// Sums two counts at once.
#define UPSWEEP_VALUE uvec2
#define UPSWEEP_IDENTITY uvec2(0u)
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#define UPSWEEP_SHUFFLE(own, lane) uvec2(subgroupShuffle(own.x, lane), subgroupShuffle(own.y, lane))
#define UPSWEEP_SHUFFLE_UP(own, lanes) uvec2(SHUFFLE_UP(own.x, lanes), SHUFFLE_UP(own.y, lanes))
#define UPSWEEP_SCOPE own_scope()
#include "include/upsweep/workgroup.glsl"

// GLSL cannot pass an array whose size is a parameter.
uvec2 held_keys[ITEMS_PER_THREAD];
uint held_ranks[ITEMS_PER_THREAD];

bool is_full(const uint size) {
    return size == TILE_ITEMS;
}

// Where keys alone are sorted by all their bits, nothing tells equal ones apart. It is then enough
// that a pass leaves them ascending in the bits up to its digit, which takes no tags to check.
const bool MAY_CHECK_KEYS =
    BOTH(ORDERED_ATOMICS, BOTH(KEY_SCALAR != Scalar_floating, KEY_WORDS + PAYLOAD_WORDS == 1u));

bool can_check_keys(const uint size) {
    return size == TILE_ITEMS && constants.by_all_bits != 0u;
}

// Padding has the highest digit and the highest indices, so it is staged behind every key.
void load_keys(const uint first, const uint size) {
    if (FULL_TILE_CODE && is_full(size)) {
        FOR_EACH_ITEM(item) {
            held_keys[item] = key_at(first + index_in_tile(item));
        }
    } else {
        FOR_EACH_ITEM(item) {
            uvec2 key = key_at(first + min(index_in_tile(item), size - 1u));
            held_keys[item] = index_in_tile(item) < size ? key : last_key();
        }
    }
}

// Gives each key its digit, in the high half of its rank, and its place among its subgroup's keys
// of that digit. Bare atomics are much faster, but need not keep the keys' order.
void rank_in_subgroups(const Digit digit) {
    clear_counters();
    if (!ORDERED_ATOMICS) {
        start_ranking();
    }
    FOR_EACH_ITEM(item) {
        uint key_digit = digit_in(held_keys[item], digit);
        if (ORDERED_ATOMICS) {
            held_ranks[item] = key_digit << 16u | atomicAdd(COUNTER(counter_of(key_digit)), 1u);
        } else {
            held_ranks[item] = key_digit << 16u | rank_digit(key_digit);
        }
    }
    barrier();
}

// `in_line` counts the own digits' keys.
DigitsInTile scan_counters(const uvec2 in_tile, const Line line, const uvec2 in_line) {
    uvec2 lower_digits =
        upsweep_exclusive_scan(uvec2(in_tile.x + in_tile.y, in_line.x + in_line.y));
    turn_counts_into_places(lower_digits.x);
    uint displacement = line.begin + lower_digits.y - lower_digits.x;
    return DigitsInTile(in_tile, uvec2(displacement, displacement + in_line.x - in_tile.x));
}

// A tag is a key's digit and its index, so a stable order is one of ascending tags.
void place_keys() {
    FOR_EACH_ITEM(item) {
        held_ranks[item] += COUNTER(counter_of(held_ranks[item] >> 16u));
    }
    barrier();
}

uint held_place(const uint item) {
    return held_ranks[item] & 0xFFFFu;
}

// Gives whether they ascend.
bool stage_tags() {
    uint first = recomputed(index_in_tile(0u), 1u);
    FOR_EACH_ITEM(item) {
        staged[held_place(item)] =
            (held_ranks[item] & 0xFFFF0000u) | (first + item * RANKING_LANES);
    }
    barrier();
    bool descends = false;
    FOR_EACH_ITEM(item) {
        uint place = item * THREADS + thread_index();
        uint tag = staged[place];
        uint before = staged[place_before(place, item)];
        descends = descends || before > tag;
    }
    return workgroup_max(uint(descends)) == 0u;
}

// Stages the tile in sorted order. Gives whether that is the keys' first words, or else their tags.
bool stage_tile(const uint size) {
    place_keys();
    if (ORDERED_ATOMICS) {
        if (!MAY_CHECK_KEYS || !can_check_keys(size)) {
            if (!stage_tags()) {
                repair_order(TILE_ITEMS, 0u, 0u);
                return false;
            }
        }
    }
    FOR_EACH_ITEM(item) {
        staged[held_place(item)] = held_keys[item].x;
    }
    return true;
}

#endif
