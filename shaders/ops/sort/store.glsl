// Stores a staged tile's keys and their one word of payload, neighbouring threads side by side.
#ifndef UPSWEEP_OPS_SORT_STORE_GLSL
#define UPSWEEP_OPS_SORT_STORE_GLSL

#include "interface/path.h"
#include "io/key_output.glsl"
#include "ops/sort/payload.glsl"
#include "ops/sort/stage.glsl"
#include "quirks.glsl"

uint source_payload(const uint word) {
    return payload_input_words[offset_of(payload_input_binding) + constants.payload_input_start +
                               word];
}

void store_payload_word(const uint word, const uint payload) {
    payload_output_words[offset_of(payload_output_binding) + constants.payload_output_start +
                         word] = payload;
}

// A payload of indices is not read in the first pass, but made.
bool is_first_pass() {
    return constants.pass == 0u;
}

// GLSL cannot pass an array whose size is a parameter.
uint held_payloads[ITEMS_PER_THREAD];
// Four to a register: they must outlast the keys' turn in `staged`.
uint staged_digits[(ITEMS_PER_THREAD + 3u) / 4u];

// They are in flight during the look-back, or on a device that has registers to spare.
const bool LOADS_PAYLOAD_EARLY = BOTH(PAYLOAD_WORDS != 0u, EITHER(SINGLE_PASS, FULL_TILE_CODE));

void start_payload_loads(const Tile tile) {
    uint own = recomputed(index_in_tile(0u), 2u);
    if (GIVES_INDICES && is_first_pass()) {
        FOR_EACH_ITEM(item) {
            held_payloads[item] = tile.first - tile.line.begin + own + item * RANKING_LANES;
        }
    } else if (FULL_TILE_CODE && is_full(tile.size)) {
        FOR_EACH_ITEM(item) {
            held_payloads[item] = source_payload(tile.first + own + item * RANKING_LANES);
        }
    } else {
        FOR_EACH_ITEM(item) {
            held_payloads[item] =
                source_payload(tile.first + min(own + item * RANKING_LANES, tile.size - 1u));
        }
    }
}

// The low words of wide keys go back to registers, now in sorted order.
void stage_high_words() {
    FOR_EACH_ITEM(item) {
        held_keys[item].x = staged[item * THREADS + thread_index()];
    }
    barrier();
    FOR_EACH_ITEM(item) {
        staged[held_place(item)] = held_keys[item].y;
    }
    barrier();
}

void store_key(const uint target, const uvec2 key) {
    uint unit = offset_of(output_binding) + target * KEY_WORDS;
    store_key_unit(unit, key.x);
    if (KEY_WORDS == 2u) {
        store_key_unit(unit + 1u, key.y);
    }
}

uint bits_above(const Digit digit) {
    return 32u - digit_bits - digit.shift;
}

uint up_to_digit(const uint word, const Digit digit) {
    return ordered(uvec2(word, 0u)).x << bits_above(digit);
}

// Gives whether keys were seen to descend. Here and below, callers pass a literal for `full`.
bool store_staged_keys(const uint size, const bool full, const Digit digit) {
    bool descends = false;
    FOR_EACH_ITEM(item) {
        uint place = item * THREADS + thread_index();
        uint word = staged[place];
        uvec2 key = KEY_WORDS == 1u ? uvec2(word, 0u) : uvec2(held_keys[item].x, word);
        uint key_digit = digit_in(key, digit);
        staged_digits[item / 4u] =
            (item % 4u == 0u ? 0u : staged_digits[item / 4u]) | key_digit << (item % 4u * 8u);
        uint target = staged_to_output[key_digit] + place;
        if (full || place < size) {
            store_key(target, key);
        }
        if (MAY_CHECK_KEYS && full == FULL_TILE_CODE) {
            uint before = staged[place_before(place, item)];
            bool follows_greater = up_to_digit(before, digit) > up_to_digit(word, digit);
            descends = descends || follows_greater;
        }
    }
    return descends;
}

// No digit moves, so each thread overwrites only what it stored itself.
void repair_stored_keys(const Digit digit) {
    repair_order(TILE_ITEMS, ordered(uvec2(0u)).x, bits_above(digit));
    [[dont_unroll]] for (uint place = thread_index(); place < TILE_ITEMS;
                         place += rolled(THREADS)) {
        uvec2 key = uvec2(staged[place], 0u);
        store_key(staged_to_output[digit_in(key, digit)] + place, key);
    }
}

void store_staged_payload(const uint size, const bool full) {
    uint own = recomputed(thread_index(), 3u);
    FOR_EACH_ITEM(item) {
        uint place = own + item * THREADS;
        uint key_digit = staged_digits[item / 4u] >> recomputed(item % 4u * 8u, 0u) & 0xFFu;
        uint target = staged_to_output[key_digit] + place;
        uint payload = staged[place];
        if (full || place < size) {
            store_payload_word(target, payload);
        }
    }
}

void store_keys(const uint size, const Digit digit) {
    if (KEY_WORDS == 2u) {
        stage_high_words();
    }
    bool descends = FULL_TILE_CODE && is_full(size) ? store_staged_keys(size, true, digit)
                                                    : store_staged_keys(size, false, digit);
    if (MAY_CHECK_KEYS && can_check_keys(size)) {
        if (workgroup_max(uint(descends)) != 0u) {
            repair_stored_keys(digit);
        }
    }
}

void store_payload(const Tile tile) {
    barrier();
    if (!LOADS_PAYLOAD_EARLY) {
        start_payload_loads(tile);
    }
    FOR_EACH_ITEM(item) {
        staged[held_place(item)] = held_payloads[item];
    }
    barrier();
    if (FULL_TILE_CODE && is_full(tile.size)) {
        store_staged_payload(tile.size, true);
    } else {
        store_staged_payload(tile.size, false);
    }
}

// For a tile of which only the tags are staged.
void store_gathered(const Tile tile) {
    [[dont_unroll]] for (uint place = thread_index(); place < tile.size; place += rolled(THREADS)) {
        uint tag = staged[place];
        uint source = tile.first + (tag & 0xFFFFu);
        uint target = staged_to_output[tag >> 16u] + place;
        store_key(target, key_at(source));
        if (PAYLOAD_WORDS != 0u) {
            store_payload_word(target, GIVES_INDICES && is_first_pass() ? source - tile.line.begin
                                                                        : source_payload(source));
        }
    }
}

#endif
