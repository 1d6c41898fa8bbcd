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

// These are in flight during the look-back.
void start_payload_loads(Tile tile) {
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

uvec2 staged_key(uint place) {
    return uvec2(staged[place * KEY_WORDS], KEY_WORDS == 2u ? staged[place * KEY_WORDS + 1u] : 0u);
}

// Here and below, callers pass a literal for `whole`.
void store_staged_keys(uint size, bool whole, Digit digit) {
    FOR_EACH_RUN(run) {
        uint place = run * THREADS + thread_index();
        uvec2 key = staged_key(place);
        uint key_digit = digit_in(key, digit);
        staged_digits[run / 4u] =
            (run % 4u == 0u ? 0u : staged_digits[run / 4u]) | key_digit << (run % 4u * 8u);
        uint target = offset_of(output_role) + (staged_to_output[key_digit] + place) * KEY_WORDS;
        if (whole || place < size) {
            store_key_item(target, key.x);
            if (KEY_WORDS == 2u) {
                store_key_item(target + 1u, key.y);
            }
        }
    }
}

void store_staged_payload(uint size, bool whole) {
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

void store_staged(uint size, Digit digit) {
    if (has_own_code(size)) {
        store_staged_keys(size, true, digit);
    } else {
        store_staged_keys(size, false, digit);
    }
    if (PAYLOAD_WORDS != 0u) {
        barrier();
        FOR_EACH_RUN(run) {
            staged[held_ranks[run]] = held_payloads[run];
        }
        barrier();
        if (has_own_code(size)) {
            store_staged_payload(size, true);
        } else {
            store_staged_payload(size, false);
        }
    }
}

// For a tile of which only the tags are staged.
void store_gathered(Tile tile) {
    [[dont_unroll]] for (uint place = thread_index(); place < tile.size; place += THREADS) {
        uint tag = staged[place];
        uint source = tile.first + (tag & 0xFFFFu);
        uint target = staged_to_output[tag >> 16u] + place;
        [[unroll]] for (uint word = 0u; word < KEY_WORDS; ++word) {
            store_key_item(offset_of(output_role) + target * KEY_WORDS + word,
                           load_key_item(offset_of(input_role) + source * KEY_WORDS + word));
        }
        if (PAYLOAD_WORDS != 0u) {
            target_payload(target) =
                makes_indices() ? source - tile.line_begin : source_payload(source);
        }
    }
}

#endif
