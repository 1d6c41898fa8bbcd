// Loads a tile, and sorts it by one digit in shared memory.
#ifndef UPSWEEP_OPS_SORT_STAGE_GLSL
#define UPSWEEP_OPS_SORT_STAGE_GLSL

#include "collective/vote.glsl"
#include "collective/workgroup_scan.glsl"
#include "ops/sort/look_back.glsl"
#include "ops/sort/own_digits.glsl"
#include "ops/sort/rank.glsl"
#include "quirks.glsl"

// GLSL cannot pass an array whose size is a parameter.
uvec2 held_keys[RUNS];
uint held_ranks[RUNS];

#define has_own_code(size) (WHOLE_TILE_CODE && (size) == TILE)
#define place_before(place, run) ((run) == 0u ? max(place, 1u) - 1u : (place)-1u)

// Where keys alone are sorted by all their bits, nothing tells equal ones apart. It is then enough
// that a pass leaves them ascending in the bits up to its digit, which takes no tags to check.
const bool MAY_CHECK_KEYS =
    both(ORDERED_ATOMICS, both(KEY_SCALAR != Scalar_floating, KEY_WORDS + PAYLOAD_WORDS == 1u));
#define checks_keys(size) (MAY_CHECK_KEYS && (size) == TILE && constants.by_all_bits != 0u)

// Padding has the highest digit and the highest indices, so it is staged behind every key.
void load_keys(const uint first, const uint size) {
    if (has_own_code(size)) {
        FOR_EACH_RUN(run) {
            held_keys[run] = key_at(first + index_in_tile(run));
        }
    } else {
        FOR_EACH_RUN(run) {
            uvec2 key = key_at(first + min(index_in_tile(run), size - 1u));
            held_keys[run] = index_in_tile(run) < size ? key : last_key();
        }
    }
}

// Gives each key its digit, in the high half of its rank, and its place among its squad's keys of
// that digit. Bare atomics are much faster, but need not keep the keys' order.
void rank_in_squads(const Digit digit) {
    [[unroll]] for (uint i = unrolled_from(0u); i < radix / SQUAD; ++i) {
        squad_counter(i * THREADS + thread_index()) = 0u;
    }
    barrier();
    if (!ORDERED_ATOMICS) {
        start_ranking();
    }
    FOR_EACH_RUN(run) {
        uint key_digit = digit_in(held_keys[run], digit);
        if (ORDERED_ATOMICS) {
            held_ranks[run] =
                key_digit << 16u | atomicAdd(squad_counter(counter_of(key_digit)), 1u);
        } else {
            held_ranks[run] = key_digit << 16u | rank_digit(key_digit);
        }
    }
    barrier();
}

uvec2 count_own_digits() {
    uvec2 keys = uvec2(0u);
    FOR_EACH_OWN_DIGIT(i) {
        if (owns_digits()) {
            for (uint squad = unrolled_from(0u); squad < SQUADS; ++squad) {
                keys[i] += squad_counter(squad * radix + own_digit(i));
            }
        }
    }
    return keys;
}

// Turns each squad's count of a digit into the place where its first such key is staged. The
// digits' keys in the tile and in the whole input are summed together, as the halves of one wide
// number.
DigitsInTile scan_counters(const uvec2 in_tile, const uvec2 in_input) {
    Value own = uvec2(in_tile.x + in_tile.y, in_input.x + in_input.y);
    Value lower_digits = workgroup_scan(team_of(0u), headless(own)).earlier.value;
    DigitsInTile digits = DigitsInTile(in_tile, uvec2(0u));
    uint staged_start = lower_digits.x;
    uint output_start = lower_digits.y;
    FOR_EACH_OWN_DIGIT(i) {
        digits.displacement[i] = output_start - staged_start;
        output_start += in_input[i];
        if (owns_digits()) {
            for (uint squad = unrolled_from(0u); squad < SQUADS; ++squad) {
                uint keys = squad_counter(squad * radix + own_digit(i));
                squad_counter(squad * radix + own_digit(i)) = staged_start;
                staged_start += keys;
            }
        }
    }
    barrier();
    return digits;
}

// A tag is a key's digit and its index, so a stable order is one of ascending tags.
void place_keys() {
    FOR_EACH_RUN(run) {
        held_ranks[run] += squad_counter(counter_of(held_ranks[run] >> 16u));
    }
    barrier();
}

#define held_place(run) (held_ranks[run] & 0xFFFFu)

// Gives whether they ascend.
bool stage_tags() {
    uint first = afresh(index_in_tile(0u), 1u);
    FOR_EACH_RUN(run) {
        staged[held_place(run)] = (held_ranks[run] & 0xFFFF0000u) | (first + run * SQUAD);
    }
    barrier();
    bool descends = false;
    FOR_EACH_RUN(run) {
        uint place = run * THREADS + thread_index();
        uint tag = staged[place];
        uint before = staged[place_before(place, run)];
        descends = descends || before > tag;
    }
    return workgroup_max(uint(descends)) == 0u;
}

// Orders what is staged by the bits that a flip and a shift to the left make of it. Odd-even
// transposition is slow, but nothing is further from its place than its squad is long.
void repair_order(const uint flip, const uint shift) {
    bool swapped;
    do {
        swapped = false;
        for (uint parity = 0u; parity < 2u; parity += rolled_step(1u)) {
            for (uint place = 2u * thread_index() + parity; place + 1u < TILE;
                 place += rolled_step(2u * THREADS)) {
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
        if (!checks_keys(size)) {
            if (!stage_tags()) {
                repair_order(0u, 0u);
                return false;
            }
        }
    }
    FOR_EACH_RUN(run) {
        staged[held_place(run)] = held_keys[run].x;
    }
    return true;
}

#endif
