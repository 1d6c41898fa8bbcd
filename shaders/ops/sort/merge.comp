#version 450
#extension GL_GOOGLE_include_directive : require

// Sorts the lines that fit a tile, and leaves longer ones alone.

#include "ops/sort/merge_sort.glsl"
#include "ops/sort/window_io.glsl"

uint own_place(const uint item) {
    return item * THREADS + gl_LocalInvocationIndex;
}

bool moves_any(const Window window) {
    return true;
}

void share_word(const uint item, const uint word) {
    key_planes[own_place(item)] = word;
}

uint sorted_word(const Window window, const uint item) {
    return key_planes[tags[min(own_place(item), window.size - 1u)] & 0xFFFFu];
}

uint sorted_index(const uint item) {
    return tags[own_place(item)] >> 16u;
}

bool has_candidates() {
    return constants.list_of == ListOf_candidates;
}

const bool MAY_REPLACE_KEYS = BOTH(GIVES_KEYS, !TRUNCATES);

void share_keys_of(const Window window, const bool in_place) {
    FOR_EACH_ITEM(item) {
        share_key(own_place(item), load_ordered_key(in_place, clamped_place(window, item)));
    }
}

void load_window(const Window window) {
    if (TRUNCATES && has_candidates()) {
        FOR_EACH_ITEM(item) {
            uint candidate = clamped_place(window, item);
            uint source = candidate / constants.count * constants.row_length +
                          list_words[offset_of(list_binding) + candidate];
            share_key(own_place(item), load_ordered_key(false, source));
        }
    } else if (MAY_REPLACE_KEYS && constants.keys_in_place != 0u) {
        share_keys_of(window, true);
    } else {
        share_keys_of(window, false);
    }
}

void store_kept(const uint target, const uint row, const uint index) {
    uint source = row * constants.row_length + index;
    if (GIVES_INDICES) {
        indices_words[offset_of(indices_binding) + target] = index;
    }
    if (GIVES_KEYS) {
        [[dont_unroll]] for (uint unit = 0u; unit < KEY_WORDS * constants.has_output;
                             unit += rolled(1u)) {
            store_key_unit(offset_of(output_binding) + target * KEY_WORDS + unit,
                           load_key_unit(offset_of(input_binding) + source * KEY_WORDS + unit));
        }
    }
    if (PAYLOAD_WORDS != 0u) {
        [[dont_unroll]] for (uint unit = 0u; unit < PAYLOAD_WORDS; unit += rolled(1u)) {
            payload_output_words[offset_of(payload_output_binding) + target * PAYLOAD_WORDS +
                                 unit] = payload_input_words[offset_of(payload_input_binding) +
                                                             source * PAYLOAD_WORDS + unit];
        }
    }
}

void store_first_keys(const Window window) {
    uint first_row = window.first / constants.count;
    uint kept = window.size / constants.count * constants.kept;
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < kept; i += rolled(THREADS)) {
        uint row = i / constants.kept;
        uint tag = tags[i + row * (constants.count - constants.kept)];
        uint index = TRUNCATES && has_candidates()
                         ? list_words[offset_of(list_binding) + window.first + (tag & 0xFFFFu)]
                         : tag >> 16u;
        store_kept(first_row * constants.kept + i, first_row + row, index);
    }
}

void sort_window(Window window) {
    load_window(window);
    if (!TRUNCATES) {
        start_loading_payload(window);
    }
    sort_lines(window);
    window.first = recomputed(window.first, 1u);
    window.size = recomputed(window.size, 1u);
    if (TRUNCATES) {
        store_first_keys(window);
    } else {
        store_window(window);
    }
}

void sort_rows() {
    uint rows = TILE_ITEMS / constants.count;
    [[dont_unroll]] for (uint row = gl_WorkGroupID.x * rows; row < constants.lines;
                         row += gl_NumWorkGroups.x * rows) {
        sort_window(
            Window(row * constants.count, min(rows, constants.lines - row) * constants.count));
    }
}

// Each window takes as many of the span's segments as fit.
void sort_span(const uint span) {
    load_heads(span);
    uint last = next_head(SPAN, SPAN + TILE_ITEMS);
    uint head = next_head(0u, SPAN);
    [[dont_unroll]] while (head < SPAN) {
        uint end = previous_head(min(head + TILE_ITEMS, last));
        if (end == head) {
            end = next_head(head + 1u, SPAN);
        } else {
            sort_window(Window(span + head, end - head));
        }
        head = end;
    }
    barrier();
}

void main() {
    start_votes();
    if (LINES == Lines_one) {
        uint count = live_count(0u, constants.count);
        if (count != 0u) {
            sort_window(Window(0u, count));
        }
    } else if (LINES == Lines_rows) {
        sort_rows();
    } else {
        [[dont_unroll]] for (uint span = gl_WorkGroupID.x * SPAN; span < constants.count;
                             span += gl_NumWorkGroups.x * SPAN) {
            sort_span(span);
        }
    }
}
