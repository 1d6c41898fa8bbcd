#version 450
#extension GL_GOOGLE_include_directive : require

// One pass of the radix sort: a tile is sorted by one digit in shared memory, and each digit's keys
// go behind those of earlier tiles. With a look-back this is Onesweep (Adinets and Merrill, 2022).

#include "ops/sort/lines.glsl"
#include "ops/sort/look_back.glsl"
#include "ops/sort/stage.glsl"
#include "ops/sort/store.glsl"
#include "prefix/ticket.glsl"

// `in_line` and `earlier` count the own digits' keys. Gives `earlier` for the next tile.
uvec2 scatter_tile(Line line, uint number, uvec2 in_line, uvec2 earlier) {
    Digit digit = digit_of_pass(constants.pass);
    uint left = line.size - number * TILE;
    Tile tile = Tile(line.begin, line.begin + number * TILE, min(left, TILE));
    bool posts = LOOKS_BACK && left > TILE;
    load_keys(tile.first, tile.size);
    rank_in_squads(digit);
    uvec2 in_tile = count_own_digits();
    FOR_EACH_OWN_DIGIT(i) {
        if (posts && owns_digits()) {
            scratch_words[entry_word(number, own_digit(i))] = aggregate_code() | in_tile[i];
        }
    }
    DigitsInTile own = scan_counters(in_tile, in_line);
    bool keys_are_staged = stage_tile(tile.size);
    if (PAYLOAD_WORDS != 0u) {
        start_payload_loads(tile);
    }
    if (LOOKS_BACK) {
        look_back(number, posts, digit, own);
    } else {
        FOR_EACH_OWN_DIGIT(i) {
            if (owns_digits()) {
                staged_to_output[own_digit(i)] = line.begin + own.displacement[i] + earlier[i];
            }
        }
        barrier();
    }
    if (keys_are_staged) {
        store_staged(tile.size, digit);
    } else if (ORDERED_ATOMICS) {
        store_gathered(tile);
    }
    return earlier + in_tile;
}

// The entries count through their partitions.
void scatter_partition(uint part) {
    Line line = line_of(part);
    uvec2 in_line = load_own_digits(entry_word(line.first_partition + line.partitions - 1u, 0u));
    uvec2 earlier = uvec2(0u);
    if (part != line.first_partition) {
        earlier = load_own_digits(entry_word(part - 1u, 0u));
    }
    uvec2 bounds = bounds_in_line(line, part);
    [[dont_unroll]] for (uint first = bounds.x; first < bounds.y; first += rolled_step(TILE)) {
        earlier = scatter_tile(line, first / TILE, in_line, earlier);
        // The tile's readers must be done with shared memory.
        barrier();
    }
}

void scatter_with_look_back() {
    Line line = line_of(0u);
    uvec2 in_line = load_own_digits(histogram_word(constants.pass, 0u));
    uint tiles = divide_up(line.size, TILE);
    uint turns = SEVERAL_TILES ? divide_up(tiles, gl_NumWorkGroups.x) : 1u;
    for (uint turn = 0u; turn < turns; ++turn) {
        if (turn != 0u) {
            barrier();
        }
        uint tile = TICKETS ? draw_ticket(offset_of(scratch_role) + sort_tickets + constants.pass)
                            : workgroup_number() * turns + turn;
        if (tile >= tiles) {
            break;
        }
        scatter_tile(line, tile, in_line, uvec2(0u));
    }
}

void main() {
    start_votes();
    if (LOOKS_BACK) {
        scatter_with_look_back();
    } else {
        FOR_EACH_OWN_PARTITION(part) {
            scatter_partition(part);
        }
    }
}
