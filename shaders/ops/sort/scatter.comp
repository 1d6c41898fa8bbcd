#version 450
#extension GL_GOOGLE_include_directive : require

// One pass of the radix sort: a tile is sorted by one digit in shared memory, and each digit's keys
// go behind those of earlier tiles. With a look-back this is Onesweep (Adinets and Merrill, 2022).

#include "ops/sort/lines.glsl"
#include "ops/sort/look_back.glsl"
#include "ops/sort/stage.glsl"
#include "ops/sort/store.glsl"
#include "prefix/ticket.glsl"

uint ticket_counter() {
    return offset_of(scratch_binding) + sort_tickets + constants.pass;
}

Tile tile_in(const Line line, const uint number) {
    return Tile(line.begin, line.begin + number * TILE_ITEMS,
                min(line.size - number * TILE_ITEMS, TILE_ITEMS));
}

struct Staged {
    Tile tile;
    // Otherwise only their tags are.
    bool has_keys;
    // The own digits' keys in it.
    uvec2 keys;
};

// Stages the keys that are held, and finds where they go. `in_line` and `earlier` count the own
// digits' keys.
Staged place_tile(const Line line, const uint number, const uvec2 in_line, const uvec2 earlier,
                  const bool requests_ticket) {
    Digit digit = digit_of_pass(constants.pass);
    Tile tile = tile_in(line, number);
    bool publishes = SINGLE_PASS && line.size - number * TILE_ITEMS > TILE_ITEMS;
    rank_in_subgroups(digit);
    uvec2 in_tile = count_own_digits();
    FOR_EACH_OWN_DIGIT(i) {
        if (publishes && owns_digits()) {
            scratch_words[counts_word(number, own_digit(i))] = aggregate_code() | in_tile[i];
        }
    }
    DigitsInTile own = scan_counters(in_tile, in_line);
    bool keys_are_staged = stage_tile(tile.size);
    if (LOADS_PAYLOAD_EARLY) {
        start_payload_loads(tile);
    }
    if (SINGLE_PASS) {
        if (requests_ticket) {
            request_ticket(ticket_counter());
        }
        look_back(number, publishes, digit, own);
    } else {
        FOR_EACH_OWN_DIGIT(i) {
            if (owns_digits()) {
                staged_to_output[own_digit(i)] = line.begin + own.displacement[i] + earlier[i];
            }
        }
        barrier();
    }
    return Staged(tile, keys_are_staged, in_tile);
}

void start_storing(const Staged staged_tile) {
    if (staged_tile.has_keys) {
        store_keys(staged_tile.tile.size, digit_of_pass(constants.pass));
    } else if (ORDERED_ATOMICS) {
        store_gathered(staged_tile.tile);
    }
}

void finish_storing(const Staged staged_tile) {
    if (PAYLOAD_WORDS != 0u && staged_tile.has_keys) {
        store_payload(staged_tile.tile);
    }
}

void store_tile(const Staged staged_tile) {
    start_storing(staged_tile);
    finish_storing(staged_tile);
}

void load_tile(const Line line, const uint number) {
    Tile tile = tile_in(line, number);
    load_keys(tile.first, tile.size);
}

// Each partition's counts include those of its line's earlier partitions.
void scatter_partition(const uint part) {
    Line line = line_of(part);
    uvec2 in_line = load_own_digits(counts_word(line.first_partition + line.partitions - 1u, 0u));
    uvec2 earlier = uvec2(0u);
    if (part != line.first_partition) {
        earlier = load_own_digits(counts_word(part - 1u, 0u));
    }
    uvec2 bounds = bounds_in_line(line, part);
    [[dont_unroll]] for (uint first = bounds.x; first < bounds.y; first += rolled(TILE_ITEMS)) {
        load_tile(line, first / TILE_ITEMS);
        Staged staged_tile = place_tile(line, first / TILE_ITEMS, in_line, earlier, false);
        store_tile(staged_tile);
        earlier += staged_tile.keys;
        // The tile's readers must be done with shared memory.
        barrier();
    }
}

// The next tile loads as soon as the keys' registers are free, while the last one is stored.
void scatter_in_turn(const Line line, const uvec2 in_line) {
    uint tiles = divide_up(line.size, TILE_ITEMS);
    uint turns = divide_up(tiles, gl_NumWorkGroups.x);
    uint tile = draw_ticket(ticket_counter());
    Staged last;
    [[dont_unroll]] for (uint turn = 0u;; ++turn) {
        bool goes_on = tile < tiles;
        if (KEY_WORDS == 1u && goes_on) {
            load_tile(line, tile);
        }
        if (turn != 0u) {
            start_storing(last);
        }
        if (KEY_WORDS == 2u && goes_on) {
            load_tile(line, tile);
        }
        if (turn != 0u) {
            finish_storing(last);
        }
        if (!goes_on) {
            break;
        }
        // The last tile's readers must be done with shared memory.
        barrier();
        last = place_tile(line, tile, in_line, uvec2(0u), turn + 1u < turns);
        tile = turn + 1u < turns ? drawn_ticket : tiles;
    }
}

void scatter_with_look_back() {
    Line line = line_of(0u);
    uvec2 in_line = load_own_digits(histogram_word(constants.pass, 0u));
    if (SEVERAL_TILES) {
        scatter_in_turn(line, in_line);
        return;
    }
    uint tile = TICKETS ? draw_ticket(ticket_counter()) : workgroup_number();
    if (tile < divide_up(line.size, TILE_ITEMS)) {
        load_tile(line, tile);
        store_tile(place_tile(line, tile, in_line, uvec2(0u), false));
    }
}

void main() {
    start_votes();
    if (SINGLE_PASS) {
        scatter_with_look_back();
    } else {
        FOR_EACH_OWN_PARTITION(part) {
            scatter_partition(part);
        }
    }
}
