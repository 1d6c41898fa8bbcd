#version 450
#extension GL_GOOGLE_include_directive : require

// One pass of the radix sort: a tile is sorted by one digit in shared memory, and each digit's keys
// go behind those of earlier tiles. With a look-back this is Onesweep (Adinets and Merrill, 2022).

#include "ops/sort/look_back.glsl"
#include "ops/sort/stage.glsl"
#include "ops/sort/store.glsl"
#include "prefix/ticket.glsl"

uint ticket_counter() {
    return offset_of(scratch_binding) + sort_tickets + constants.pass;
}

struct Staged {
    Tile tile;
    // Otherwise only their tags are.
    bool has_keys;
};

// The own digits' keys in a tile's line, and on the multi-pass path in its earlier tiles.
struct DigitsInLine {
    uvec2 all;
    uvec2 earlier;
};

DigitsInLine load_digits_in_line(const Tile tile, const uint tiles) {
    if (SINGLE_PASS) {
        return DigitsInLine(load_own_digits(histogram_word(tile.line, constants.pass)), uvec2(0u));
    }
    uint end = tile.line.first_tile + divide_up(tile.line.size, TILE_ITEMS);
    uvec2 before_line = keys_in_tiles_below(tile.line.first_tile, tiles);
    return DigitsInLine(keys_in_tiles_below(end, tiles) - before_line,
                        keys_in_tiles_below(tile.number, tiles) - before_line);
}

DigitsInLine load_tile(const Tile tile, const uint tiles) {
    DigitsInLine in_line = load_digits_in_line(tile, tiles);
    load_keys(tile.first, tile.size);
    return in_line;
}

// Stages the keys that are held, and finds where they go.
Staged place_tile(const Tile tile, const DigitsInLine in_line, const bool requests_ticket) {
    Digit digit = digit_of_pass(constants.pass);
    rank_in_subgroups(digit);
    uvec2 in_tile = count_own_digits();
    FOR_EACH_OWN_DIGIT(i) {
        if (SINGLE_PASS && !ends_line(tile) && owns_digits()) {
            scratch_words[counts_word(tile.number, own_digit(i))] = aggregate_code() | in_tile[i];
        }
    }
    DigitsInTile own = scan_counters(in_tile, tile.line, in_line.all);
    bool keys_are_staged = stage_tile(tile.size);
    if (LOADS_PAYLOAD_EARLY) {
        start_payload_loads(tile);
    }
    if (SINGLE_PASS) {
        if (requests_ticket) {
            request_ticket(ticket_counter());
        }
        look_back(tile, digit, own);
    } else {
        FOR_EACH_OWN_DIGIT(i) {
            if (owns_digits()) {
                staged_to_output[own_digit(i)] = own.displacement[i] + in_line.earlier[i];
            }
        }
        barrier();
    }
    return Staged(tile, keys_are_staged);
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

// The next tile loads as soon as the keys' registers are free, while the last one is stored.
void scatter_in_turn(uint number, const uint tiles) {
    uint turns = divide_up(tiles, gl_NumWorkGroups.x);
    Staged last;
    [[dont_unroll]] for (uint turn = 0u;; ++turn) {
        bool goes_on = number < tiles;
        Tile tile = tile_at(min(number, tiles - 1u), TILE_ITEMS);
        DigitsInLine in_line;
        if (KEY_WORDS == 1u && goes_on) {
            in_line = load_tile(tile, tiles);
        }
        if (turn != 0u) {
            start_storing(last);
        }
        if (KEY_WORDS == 2u && goes_on) {
            in_line = load_tile(tile, tiles);
        }
        if (turn != 0u) {
            finish_storing(last);
        }
        if (!goes_on) {
            break;
        }
        // The last tile's readers must be done with shared memory.
        barrier();
        last = place_tile(tile, in_line, turn + 1u < turns);
        number += gl_NumWorkGroups.x;
        if (SINGLE_PASS) {
            number = turn + 1u < turns ? drawn_ticket : tiles;
        }
    }
}

// Neighbouring tiles run at the same time, so the cache joins their keys of each digit.
void main() {
    start_votes();
    uint tiles = tile_count(TILE_ITEMS);
    if (workgroup_number() >= tiles) {
        return;
    }
    uint number = TICKETS ? draw_ticket(ticket_counter()) : workgroup_number();
    if (SEVERAL_TILES) {
        scatter_in_turn(number, tiles);
    } else {
        Tile tile = tile_at(number, TILE_ITEMS);
        Staged staged_tile = place_tile(tile, load_tile(tile, tiles), false);
        start_storing(staged_tile);
        finish_storing(staged_tile);
    }
}
