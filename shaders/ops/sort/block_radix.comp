#version 450
#extension GL_GOOGLE_include_directive : require

// A radix sort in shared memory, of lines that each fill much of a tile. Only one word of each key
// moves: 16 of its bits, above its place. Bare atomics rank those words, and since no two are
// equal, they ascend exactly if that was stable.

#include "io/count.glsl"
#include "ops/sort/counters.glsl"
#include "ops/sort/window_io.glsl"

#define UPSWEEP_VALUE uint
#define UPSWEEP_IDENTITY 0u
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#include "include/upsweep/workgroup.glsl"

const uint HALF_MASK = 0xFFFFu;
const uint SUBGROUP_ITEMS = RANKING_LANES * ITEMS_PER_THREAD;

// A subgroup whose places all lie past the line's end has nothing to do. In the one before, they
// hold padding, since branches around single items would cost more than the sort.
bool has_keys;

// GLSL cannot pass an array whose size is a parameter.
uint held_words[ITEMS_PER_THREAD];
// Where the keys came from that now have the thread's places, below the next 16 bits to sort by.
uint sources[ITEMS_PER_THREAD];

#define FOR_EACH_HELD_ITEM(item) \
    if (has_keys)                \
    FOR_EACH_ITEM(item)

uint own_place(const uint item) {
    return index_in_tile(item);
}

bool moves_any(const Window window) {
    return has_keys;
}

uint sorted_index(const uint item) {
    return sources[item] & HALF_MASK;
}

void share_word(const uint item, const uint word) {
    staged[own_place(item)] = word;
}

uint sorted_word(const Window window, const uint item) {
    return staged[sorted_index(item)];
}

void hold_words_from(const Window line, const bool in_place, const uint word) {
    FOR_EACH_HELD_ITEM(item) {
        uint source = sorted_index(item);
        uint bits =
            word_of(load_ordered_key(in_place, line.first + min(source, line.size - 1u)), word);
        bits = source < line.size ? bits : ~0u;
        held_words[item] = bits << 16u | own_place(item);
        sources[item] = (bits & ~HALF_MASK) | source;
    }
}

// Padding keeps its places. If it were counted, its atomics would all wait for one counter.
void stage_by_digit(const Window line, const uint shift) {
    barrier();
    clear_counters();
    uint places[ITEMS_PER_THREAD];
    FOR_EACH_HELD_ITEM(item) {
        bool is_key = own_place(item) < line.size;
        uint digit = (is_key ? held_words[item] >> shift : thread_index()) & (radix - 1u);
        places[item] = atomicAdd(COUNTER(counter_of(digit)), uint(is_key));
    }
    barrier();
    uvec2 keys = count_own_digits();
    turn_counts_into_places(upsweep_exclusive_scan(keys.x + keys.y));
    FOR_EACH_HELD_ITEM(item) {
        places[item] += COUNTER(counter_of(held_words[item] >> shift & (radix - 1u)));
    }
    barrier();
    FOR_EACH_HELD_ITEM(item) {
        staged[own_place(item) < line.size ? places[item] : own_place(item)] = held_words[item];
    }
    barrier();
}

void hold_staged() {
    FOR_EACH_HELD_ITEM(item) {
        held_words[item] = staged[own_place(item)];
    }
}

void sort_held_words(const Window line) {
    [[dont_unroll]] for (uint shift = 16u; shift < 32u; shift += rolled(digit_bits)) {
        stage_by_digit(line, shift);
        hold_staged();
    }
    bool descends = false;
    FOR_EACH_HELD_ITEM(item) {
        uint before = staged[place_before(own_place(item), item)];
        descends = descends || before > held_words[item];
    }
    if (workgroup_max(uint(descends)) != 0u) {
        repair_order(divide_up(line.size, SUBGROUP_ITEMS) * SUBGROUP_ITEMS, 0u, 0u);
        hold_staged();
        barrier();
    }
}

// Each held word names the place that its key had before.
void follow_sources() {
    FOR_EACH_HELD_ITEM(item) {
        share_word(item, sources[item]);
    }
    barrier();
    FOR_EACH_HELD_ITEM(item) {
        sources[item] = staged[held_words[item] & HALF_MASK];
    }
    barrier();
}

void sort_by_word(const Window line, const uint word) {
    if (GIVES_KEYS && constants.keys_in_place != 0u) {
        hold_words_from(line, true, word);
    } else {
        hold_words_from(line, false, word);
    }
    uint mask = word == 0u ? constants.low_mask : constants.high_mask;
    [[dont_unroll]] for (; mask != 0u; mask >>= 16u) {
        if ((mask & HALF_MASK) != 0u) {
            sort_held_words(line);
            follow_sources();
        }
        FOR_EACH_ITEM(item) {
            held_words[item] = (sources[item] & ~HALF_MASK) | own_place(item);
        }
    }
}

void sort_line(const Window line) {
    has_keys = thread_index() / RANKING_LANES * SUBGROUP_ITEMS < line.size;
    FOR_EACH_ITEM(item) {
        sources[item] = own_place(item);
    }
    [[dont_unroll]] for (uint word = 0u; word < KEY_WORDS; word += step_through(KEY_WORDS)) {
        sort_by_word(line, word);
    }
    start_loading_payload(line);
    store_window(line);
}

uint line_count() {
    if (LINES == Lines_segments) {
        return min(list_words[offset_of(list_binding) + constants.medium_class], constants.lines);
    }
    return LINES == Lines_rows ? constants.lines : min(live_count(0u, constants.count), 1u);
}

Window line_at(const uint number) {
    if (LINES == Lines_segments) {
        uint word = offset_of(list_binding) + medium_header + number * medium_entry_words +
                    2u * constants.medium_class;
        return Window(list_words[word], list_words[word + 1u]);
    }
    return Window(number * constants.count, live_count(0u, constants.count));
}

void main() {
    start_votes();
    [[dont_unroll]] for (uint number = gl_WorkGroupID.x, lines = line_count(); number < lines;
                         number += gl_NumWorkGroups.x) {
        sort_line(line_at(number));
    }
}
