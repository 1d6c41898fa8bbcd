// Loads a tile, and sorts it by one digit in shared memory.
#ifndef UPSWEEP_OPS_SORT_STAGE_GLSL
#define UPSWEEP_OPS_SORT_STAGE_GLSL

#include "collective/vote.glsl"
#include "ops/sort/look_back.glsl"
#include "ops/sort/own_digits.glsl"
#include "ops/sort/rank.glsl"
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

uint place_before(const uint place, const uint item) {
    return item == 0u ? max(place, 1u) - 1u : place - 1u;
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
    [[unroll]] for (uint i = ROLLED_ON_CPU(0u); i < radix / RANKING_LANES; ++i) {
        COUNTER(i * THREADS + thread_index()) = 0u;
    }
    barrier();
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

uvec2 count_own_digits() {
    uvec2 keys = uvec2(0u);
    FOR_EACH_OWN_DIGIT(i) {
        if (owns_digits()) {
            for (uint subgroup = ROLLED_ON_CPU(0u); subgroup < RANKING_GROUPS; ++subgroup) {
                keys[i] += COUNTER(subgroup * radix + own_digit(i));
            }
        }
    }
    return keys;
}

// Turns each subgroup's count of a digit into the place where its first such key is staged.
DigitsInTile scan_counters(const uvec2 in_tile, const uvec2 in_input) {
    uvec2 lower_digits =
        upsweep_exclusive_scan(uvec2(in_tile.x + in_tile.y, in_input.x + in_input.y));
    DigitsInTile digits = DigitsInTile(in_tile, uvec2(0u));
    uint staged_start = lower_digits.x;
    uint output_start = lower_digits.y;
    FOR_EACH_OWN_DIGIT(i) {
        digits.displacement[i] = output_start - staged_start;
        output_start += in_input[i];
        if (owns_digits()) {
            for (uint subgroup = ROLLED_ON_CPU(0u); subgroup < RANKING_GROUPS; ++subgroup) {
                uint keys = COUNTER(subgroup * radix + own_digit(i));
                COUNTER(subgroup * radix + own_digit(i)) = staged_start;
                staged_start += keys;
            }
        }
    }
    barrier();
    return digits;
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

// Orders what is staged by the bits that a flip and a shift to the left make of it. Odd-even
// transposition is slow, but nothing is further from its place than its subgroup is long.
void repair_order(const uint flip, const uint shift) {
    bool swapped;
    do {
        swapped = false;
        for (uint parity = 0u; parity < 2u; parity += rolled(1u)) {
            for (uint place = 2u * thread_index() + parity; place + 1u < TILE_ITEMS;
                 place += rolled(2u * THREADS)) {
                uvec2 pair = uvec2(staged[place], staged[place + 1u]);
                if ((pair.x ^ flip) << shift > (pair.y ^ flip) << shift) {
                    staged[place] = pair.y;
                    staged[place + 1u] = pair.x;
                    swapped = true;
                }
            }
            barrier();
        }
    } while (workgroup_max(uint(swapped)) != 0u);
}

// Stages the tile in sorted order. Gives whether that is the keys' first words, or else their tags.
bool stage_tile(const uint size) {
    place_keys();
    if (ORDERED_ATOMICS) {
        if (!MAY_CHECK_KEYS || !can_check_keys(size)) {
            if (!stage_tags()) {
                repair_order(0u, 0u);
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
