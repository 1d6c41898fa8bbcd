// Stores a staged tile's keys and their one word of payload, neighbouring threads side by side.
#ifndef UPSWEEP_OPS_SORT_STORE_GLSL
#define UPSWEEP_OPS_SORT_STORE_GLSL

#include "io/key_output.glsl"
#include "ops/sort/payload.glsl"
#include "ops/sort/stage.glsl"
#include "quirks.glsl"

#define source_payload(word) \
    payload_input_words[offset_of(payload_input_role) + constants.payload_input_start + (word)]
#define target_payload(word) \
    payload_output_words[offset_of(payload_output_role) + constants.payload_output_start + (word)]
// A payload of indices is not read in the first pass, but made.
#define makes_indices() (GIVES_INDICES && constants.pass == 0u)

struct Tile {
    uint line_begin;
    uint first;
    uint size;
};

// GLSL cannot pass an array whose size is a parameter.
uint held_payloads[RUNS];
// Four to a register: they must outlast the keys' turn in `staged`.
uint staged_digits[(RUNS + 3u) / 4u];

// They are in flight during the look-back, or on a device that has registers to spare.
const bool LOADS_PAYLOAD_EARLY = both(PAYLOAD_WORDS != 0u, either(LOOKS_BACK, WHOLE_TILE_CODE));

void start_payload_loads(const Tile tile) {
    uint own = afresh(index_in_tile(0u), 2u);
    if (makes_indices()) {
        FOR_EACH_RUN(run) {
            held_payloads[run] = tile.first - tile.line_begin + own + run * SQUAD;
        }
    } else if (has_own_code(tile.size)) {
        FOR_EACH_RUN(run) {
            held_payloads[run] = source_payload(tile.first + own + run * SQUAD);
        }
    } else {
        FOR_EACH_RUN(run) {
            held_payloads[run] =
                source_payload(tile.first + min(own + run * SQUAD, tile.size - 1u));
        }
    }
}

// The low words of wide keys go back to registers, now in sorted order.
void stage_high_words() {
    FOR_EACH_RUN(run) {
        held_keys[run].x = staged[run * THREADS + thread_index()];
    }
    barrier();
    FOR_EACH_RUN(run) {
        staged[held_place(run)] = held_keys[run].y;
    }
    barrier();
}

void store_key(const uint target, const uvec2 key) {
    uint item = offset_of(output_role) + target * KEY_WORDS;
    store_key_item(item, key.x);
    if (KEY_WORDS == 2u) {
        store_key_item(item + 1u, key.y);
    }
}

#define bits_above(digit) (32u - digit_bits - (digit).shift)
#define up_to_digit(word, digit) (ordered(uvec2(word, 0u)).x << bits_above(digit))

// Gives whether keys were seen to descend. Here and below, callers pass a literal for `whole`.
bool store_staged_keys(const uint size, const bool whole, const Digit digit) {
    bool descends = false;
    FOR_EACH_RUN(run) {
        uint place = run * THREADS + thread_index();
        uint word = staged[place];
        uvec2 key = KEY_WORDS == 1u ? uvec2(word, 0u) : uvec2(held_keys[run].x, word);
        uint key_digit = digit_in(key, digit);
        staged_digits[run / 4u] =
            (run % 4u == 0u ? 0u : staged_digits[run / 4u]) | key_digit << (run % 4u * 8u);
        uint target = staged_to_output[key_digit] + place;
        if (whole || place < size) {
            store_key(target, key);
        }
        if (MAY_CHECK_KEYS && whole == WHOLE_TILE_CODE) {
            uint before = staged[place_before(place, run)];
            descends = descends || up_to_digit(before, digit) > up_to_digit(word, digit);
        }
    }
    return descends;
}

// No digit moves, so each thread overwrites only what it stored itself.
void repair_stored_keys(const Digit digit) {
    repair_order(ordered(uvec2(0u)).x, bits_above(digit));
    [[dont_unroll]] for (uint place = thread_index(); place < TILE; place += rolled_step(THREADS)) {
        uvec2 key = uvec2(staged[place], 0u);
        store_key(staged_to_output[digit_in(key, digit)] + place, key);
    }
}

void store_staged_payload(const uint size, const bool whole) {
    uint own = afresh(thread_index(), 3u);
    FOR_EACH_RUN(run) {
        uint place = own + run * THREADS;
        uint key_digit = staged_digits[run / 4u] >> afresh(run % 4u * 8u, 0u) & 0xFFu;
        uint target = staged_to_output[key_digit] + place;
        uint payload = staged[place];
        if (whole || place < size) {
            target_payload(target) = payload;
        }
    }
}

void store_keys(const uint size, const Digit digit) {
    if (KEY_WORDS == 2u) {
        stage_high_words();
    }
    bool descends = has_own_code(size) ? store_staged_keys(size, true, digit)
                                       : store_staged_keys(size, false, digit);
    if (checks_keys(size)) {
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
    FOR_EACH_RUN(run) {
        staged[held_place(run)] = held_payloads[run];
    }
    barrier();
    if (has_own_code(tile.size)) {
        store_staged_payload(tile.size, true);
    } else {
        store_staged_payload(tile.size, false);
    }
}

// For a tile of which only the tags are staged.
void store_gathered(const Tile tile) {
    [[dont_unroll]] for (uint place = thread_index(); place < tile.size;
                         place += rolled_step(THREADS)) {
        uint tag = staged[place];
        uint source = tile.first + (tag & 0xFFFFu);
        uint target = staged_to_output[tag >> 16u] + place;
        store_key(target, key_at(source));
        if (PAYLOAD_WORDS != 0u) {
            target_payload(target) =
                makes_indices() ? source - tile.line_begin : source_payload(source);
        }
    }
}

#endif
