// Moves a staged tile's keys and payload to the output, neighbouring threads side by side.
#ifndef UPSWEEP_OPS_SORT_MOVE_GLSL
#define UPSWEEP_OPS_SORT_MOVE_GLSL

#include "ops/sort/stage.glsl"
#include "quirks.glsl"

WORD_VIEW(writeonly, output);
WORD_VIEW(readonly, payload_input);
WORD_VIEW(writeonly, payload_output);

#define source_payload(word) \
    payload_input_words[offset_of(payload_input_role) + constants.payload_input_start + (word)]
#define target_payload(word) \
    payload_output_words[offset_of(payload_output_role) + constants.payload_output_start + (word)]

// GLSL cannot pass an array whose size is a parameter.
uint held_payloads[RUNS];
// Four to a register: they must outlast the keys' turn in `staged`.
uint staged_digits[(RUNS + 3u) / 4u];

// These are in flight during the look-back.
void start_payload_loads(uint first, uint size) {
    uint own = afresh(index_in_tile(0u), 2u);
    if (has_own_code(size)) {
        FOR_EACH_RUN(run) {
            held_payloads[run] = source_payload(first + own + run * SQUAD);
        }
    } else {
        FOR_EACH_RUN(run) {
            held_payloads[run] = source_payload(first + min(own + run * SQUAD, size - 1u));
        }
    }
}

// Here and below, callers pass a literal for `whole`.
void store_staged_keys(uint size, bool whole, Digit digit) {
    FOR_EACH_RUN(run) {
        uint place = run * THREADS + thread_index();
        uint key = staged[place];
        uint key_digit = digit_in(key, digit);
        staged_digits[run / 4u] =
            (run % 4u == 0u ? 0u : staged_digits[run / 4u]) | key_digit << (run % 4u * 8u);
        uint target = staged_to_output[key_digit] + place;
        if (whole || place < size) {
            output_words[offset_of(output_role) + target] = key;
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

// Where a word of the staged tile comes from and goes to, with elements of `width` words.
uvec2 route_word(uint first, uint word, uint width) {
    uint place = word / width;
    uint tag = staged[place];
    uvec2 elements = uvec2(first + (tag & 0xFFFFu), staged_to_output[tag >> 16u] + place);
    return elements * width + word % width;
}

void store_gathered(uint first, uint size) {
    for (uint word = thread_index(); word < size * KEY_WORDS; word += THREADS) {
        uvec2 route = route_word(first, word, KEY_WORDS);
        output_words[offset_of(output_role) + route.y] =
            input_words[offset_of(input_role) + route.x];
    }
    if (PAYLOAD_WORDS != 0u) {
        for (uint word = thread_index(); word < size * PAYLOAD_WORDS; word += THREADS) {
            uvec2 route = route_word(first, word, max(PAYLOAD_WORDS, 1u));
            target_payload(route.y) = source_payload(route.x);
        }
    }
}

#endif
