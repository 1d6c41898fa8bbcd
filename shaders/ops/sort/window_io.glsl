// How a sort in shared memory reads a window's keys, and moves them and their payload.
#ifndef UPSWEEP_OPS_SORT_WINDOW_IO_GLSL
#define UPSWEEP_OPS_SORT_WINDOW_IO_GLSL

#include "interface/sort_merge.h"
#include "io/key_output.glsl"
#include "io/keys.glsl"
#include "ops/sort/payload.glsl"
#include "ops/sort/window.glsl"

WORD_VIEW(writeonly, indices);

// The kernel defines these. Each of a thread's items stands for a place, which the window may lack.
uint own_place(const uint item);
// It may be false for a thread whose places the window all lacks.
bool moves_any(const Window window);
void share_word(const uint item, const uint word);
// Of the key that the sort has moved to the item's place: its shared word, and its index in its
// line.
uint sorted_word(const Window window, const uint item);
uint sorted_index(const uint item);

// GLSL cannot pass an array whose size is a parameter.
uint held_units[ITEMS_PER_THREAD];

// Of a loop that stays rolled, unless it has only one turn.
uint step_through(const uint words) {
    return words == 1u ? 1u : rolled(1u);
}

uint clamped_place(const Window window, const uint item) {
    return window.first + min(own_place(item), window.size - 1u);
}

// Callers pass literals for the switches, here and below.
uint load_source_unit(const bool of_keys, const bool in_place, uint unit) {
    if (of_keys) {
        unit += offset_of(input_binding);
        return in_place ? load_output_key_unit(unit) : load_key_unit(unit);
    }
    unit += offset_of(payload_input_binding);
    return in_place ? payload_output_words[unit] : payload_input_words[unit];
}

// The bits that order the key, as unsigned numbers that are to ascend.
uvec2 load_ordered_key(const bool in_place, const uint source) {
    uint low = load_source_unit(true, in_place, source * KEY_WORDS);
    uint high = KEY_WORDS == 2u ? load_source_unit(true, in_place, source * 2u + 1u) : 0u;
    uvec2 key = ordered(uvec2(low, high));
    return uvec2(key.x & constants.low_mask, key.y & constants.high_mask);
}

uint units_in_element(const bool of_keys) {
    return of_keys ? KEY_WORDS : PAYLOAD_WORDS;
}

void hold_units_from(const Window window, const bool of_keys, const bool in_place,
                     const uint unit) {
    FOR_EACH_ITEM(item) {
        held_units[item] = load_source_unit(
            of_keys, in_place, clamped_place(window, item) * units_in_element(of_keys) + unit);
    }
}

// One unit of each key or payload.
void hold_units(const Window window, const bool of_keys, const uint unit) {
    if (moves_any(window)) {
        if ((of_keys ? constants.keys_in_place : constants.payload_in_place) != 0u) {
            hold_units_from(window, of_keys, true, unit);
        } else {
            hold_units_from(window, of_keys, false, unit);
        }
    }
}

void store_units_of(const Window window, const bool of_keys, const uint unit) {
    FOR_EACH_ITEM(item) {
        uint moved = sorted_word(window, item);
        uint target = (window.first + own_place(item)) * units_in_element(of_keys) + unit;
        if (own_place(item) < window.size) {
            if (of_keys) {
                store_key_unit(offset_of(output_binding) + target, moved);
            } else {
                payload_output_words[offset_of(payload_output_binding) + target] = moved;
            }
        }
    }
}

// Moves the held units. They pass through shared memory, so that a thread writes only what it has
// read, and the sort can be in place.
void permute(const Window window, const bool of_keys, const uint unit) {
    if (moves_any(window)) {
        FOR_EACH_ITEM(item) {
            share_word(item, held_units[item]);
        }
    }
    barrier();
    if (moves_any(window)) {
        store_units_of(window, of_keys, unit);
    }
    barrier();
}

// A kernel calls this before `store_window`, as early as it has the registers.
void start_loading_payload(const Window window) {
    if (PAYLOAD_WORDS != 0u) {
        hold_units(window, false, 0u);
    }
}

void store_window(const Window window) {
    if (GIVES_INDICES) {
        FOR_EACH_ITEM(item) {
            if (own_place(item) < window.size) {
                indices_words[offset_of(indices_binding) + window.first + own_place(item)] =
                    sorted_index(item);
            }
        }
    }
    if (PAYLOAD_WORDS != 0u) {
        [[dont_unroll]] for (uint unit = 0u; unit < PAYLOAD_WORDS;
                             unit += step_through(PAYLOAD_WORDS)) {
            if (unit != 0u) {
                hold_units(window, false, unit);
            }
            permute(window, false, unit);
        }
    }
    if (GIVES_KEYS) {
        [[dont_unroll]] for (uint unit = 0u; unit < KEY_WORDS * constants.has_output;
                             unit += step_through(KEY_WORDS)) {
            hold_units(window, true, unit);
            permute(window, true, unit);
        }
    }
}

#endif
