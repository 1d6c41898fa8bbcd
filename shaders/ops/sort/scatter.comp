#version 450
#extension GL_GOOGLE_include_directive : require

// One pass of the radix sort: a tile is sorted by one digit in shared memory, and each digit's keys
// go behind those of earlier tiles. With a look-back this is Onesweep (Adinets and Merrill, 2022).

#include "ops/sort/look_back.glsl"
#include "ops/sort/move.glsl"
#include "ops/sort/stage.glsl"
#include "prefix/ticket.glsl"

// `in_input` and `earlier` count the own digits' keys. Gives `earlier` for the next tile.
uvec2 scatter_tile(uint tile, uint count, uvec2 in_input, uvec2 earlier) {
    Digit digit = digit_of_pass(constants.pass);
    uint first = tile * TILE;
    uint size = min(count - first, TILE);
    bool posts = LOOKS_BACK && count - first > TILE;
    load_keys(first, size, digit);
    rank_in_squads(digit);
    uvec2 in_tile = count_own_digits();
    FOR_EACH_OWN_DIGIT(i) {
        if (posts && owns_digits()) {
            scratch_words[entry_word(tile, own_digit(i))] = aggregate_code() | in_tile[i];
        }
    }
    DigitsInTile own = scan_counters(in_tile, in_input);
    bool keys_are_staged = stage_tile();
    if (both(STAGES_WORDS, PAYLOAD_WORDS != 0u)) {
        start_payload_loads(first, size);
    }
    if (LOOKS_BACK) {
        look_back(tile, posts, digit, own);
    } else {
        FOR_EACH_OWN_DIGIT(i) {
            if (owns_digits()) {
                staged_to_output[own_digit(i)] = own.displacement[i] + earlier[i];
            }
        }
        barrier();
    }
    if (STAGES_WORDS) {
        if (keys_are_staged) {
            store_staged(size, digit);
        }
    }
    if (either(ORDERED_ATOMICS, !STAGES_WORDS)) {
        if (!keys_are_staged) {
            store_gathered(first, size);
        }
    }
    return earlier + in_tile;
}

void main() {
    start_votes();
    uint count = key_count();
    // Only a single pass has histograms. Otherwise the entries count through their partitions.
    uvec2 in_input = load_own_digits(LOOKS_BACK ? histogram_word(constants.pass, 0u)
                                                : entry_word(gl_NumWorkGroups.x - 1u, 0u));
    uvec2 earlier = uvec2(0u);
    if (!LOOKS_BACK && gl_WorkGroupID.x != 0u) {
        earlier = load_own_digits(entry_word(gl_WorkGroupID.x - 1u, 0u));
    }
    uint tiles = divide_up(count, TILE);
    uint turns = SEVERAL_TILES ? divide_up(tiles, gl_NumWorkGroups.x) : 1u;
    for (uint turn = 0u; turn < turns; ++turn) {
        if (turn != 0u) {
            // The last tile's readers must be done with shared memory.
            barrier();
        }
        uint tile = TICKETS ? draw_ticket(offset_of(scratch_role) + sort_tickets + constants.pass)
                            : workgroup_number() * turns + turn;
        if (tile >= tiles) {
            break;
        }
        earlier = scatter_tile(tile, count, in_input, earlier);
    }
}
