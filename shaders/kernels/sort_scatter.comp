#version 450
#extension GL_GOOGLE_include_directive : require

// One pass of the radix sort: a tile is sorted by one digit in shared memory, and each digit's keys
// go behind those of earlier tiles. With a look-back this is Onesweep (Adinets and Merrill, 2022).

#include "lib/sort_keys.glsl"

#include "lib/faults.glsl"
#include "lib/lanes.glsl"
#include "operators/digit_counts.glsl"

#include "lib/item.glsl"
#include "lib/workgroup.glsl"

#include "lib/sort_rank.glsl"

#include "lib/sort_look_back.glsl"

// One word moves through shared memory itself. Anything wider is gathered by its index.
const bool STAGES_WORDS = KEY_WORDS == 1u && PAYLOAD_WORDS <= 1u;
const uint OWN_DIGITS = (RADIX + THREADS - 1u) / THREADS;

uint count;
Digit digit;
uint keys[ROWS];
uint ranks[ROWS];
uint payloads[ROWS];

// For each digit that this thread owns: its keys in the whole input, in earlier tiles and in this
// tile, and how far its keys move from the staged tile to the output, less the earlier tiles'.
uint total_keys[OWN_DIGITS];
uint earlier_keys[OWN_DIGITS];
uint tile_keys[OWN_DIGITS];
uint displacements[OWN_DIGITS];

shared uint staged_to_output[RADIX];
shared uint drawn_ticket;

uint own_digit(uint i) {
    return thread * OWN_DIGITS + i;
}

bool owns_digits() {
    return own_digit(0u) < RADIX;
}

uint index_in_tile(uint row) {
    return thread / TEAM * (TEAM * ROWS) + row * TEAM + thread % TEAM;
}

// Only a single pass has histograms. Otherwise the rows hold running counts over the partitions.
void load_digit_totals() {
    [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i) {
        total_keys[i] = 0u;
        earlier_keys[i] = 0u;
        if (owns_digits()) {
            total_keys[i] = state_words[LOOK_BACK ? histogram_word(constants.pass, own_digit(i))
                                                  : row_word(gl_NumWorkGroups.x - 1u, own_digit(i))];
            if (!LOOK_BACK && gl_WorkGroupID.x != 0u) {
                earlier_keys[i] = state_words[row_word(gl_WorkGroupID.x - 1u, own_digit(i))];
            }
        }
    }
}

uint take_tile(uint turn, uint turns) {
    if (turn != 0u) {
        // The last tile's readers must be done with shared memory.
        barrier();
    }
    if (!TICKETS) {
        return workgroup_number() * turns + turn;
    }
    if (thread == 0u) {
        drawn_ticket =
            atomicAdd(state_words[constants.state_offset + SORT_TICKETS + constants.pass], 1u);
    }
    barrier();
    return drawn_ticket;
}

// Padding has the highest digit and the highest indices, so it is staged behind every key.
void load_keys(uint first, uint size) {
    if (size == TILE) {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            keys[row] = load_key_word(first + index_in_tile(row), digit.word);
        }
    } else {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            keys[row] = index_in_tile(row) < size
                            ? load_key_word(first + index_in_tile(row), digit.word)
                            : last_key_word();
        }
    }
}

void clear_counters() {
    [[unroll]] for (uint i = 0u; i < RADIX / TEAM; ++i) {
        team_counters[i * THREADS + thread] = 0u;
    }
    barrier();
}

// Gives each key its digit, in the high half of its rank, and its place among its team's keys of that
// digit. Bare atomics are much faster, but need not keep the keys' order.
void rank_in_teams(bool by_atomics) {
    if (by_atomics) {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            uint key_digit = digit_in(keys[row], digit);
            ranks[row] = key_digit << 16u | atomicAdd(team_counters[counter_of(key_digit)], 1u);
        }
    } else {
        start_ranking();
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            uint key_digit = digit_in(keys[row] + constants.zero, digit);
            ranks[row] = key_digit << 16u | rank_digit(key_digit);
        }
    }
    barrier();
}

// Turns each team's count of a digit into the place where its first such key is staged.
void scan_counters(uint tile) {
    Value own = identity();
    [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i) {
        tile_keys[i] = 0u;
        if (owns_digits()) {
            for (uint team = 0u; team < TEAMS; ++team) {
                tile_keys[i] += team_counters[team * RADIX + own_digit(i)];
            }
            if (LOOK_BACK) {
                state_words[row_word(tile, own_digit(i))] = aggregate_code() | tile_keys[i];
            }
        }
        own += uvec2(tile_keys[i], total_keys[i]);
    }
    Item lower_digits;
    Item all_digits;
    workgroup_scan(headless(own), lower_digits, all_digits);

    uint staged_start = lower_digits.value.x;
    uint output_start = lower_digits.value.y;
    [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i) {
        displacements[i] = output_start - staged_start;
        output_start += total_keys[i];
        if (owns_digits()) {
            for (uint team = 0u; team < TEAMS; ++team) {
                uint team_keys = team_counters[team * RADIX + own_digit(i)];
                team_counters[team * RADIX + own_digit(i)] = staged_start;
                staged_start += team_keys;
            }
        }
    }
    barrier();
}

// A tag is a key's digit and its index, so a stable order is one of ascending tags.
void place_keys(bool stage_tags) {
    [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
        uint ranked = ranks[row];
        ranks[row] = team_counters[counter_of(ranked >> 16u)] + (ranked & 0xFFFFu);
        if (stage_tags) {
            staged[ranks[row]] = (ranked & 0xFFFF0000u) | index_in_tile(row);
        }
    }
}

bool tags_ascend() {
    barrier();
    bool descends = false;
    [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
        uint place = row * THREADS + thread;
        uint tag = staged[place];
        uint before = staged[row == 0u ? max(place, 1u) - 1u : place - 1u];
        descends = descends || before > tag;
    }
    return workgroup_max(uint(descends)) == 0u;
}

// Leaves the keys, or else their tags, staged in sorted order.
void sort_tile(uint tile) {
    clear_counters();
    bool by_atomics = ORDERED_ATOMICS;
    while (true) {
        rank_in_teams(by_atomics);
        scan_counters(tile);
        place_keys(ORDERED_ATOMICS || !STAGES_WORDS);
        if (!ORDERED_ATOMICS || tags_ascend() || !by_atomics) {
            break;
        }
        by_atomics = false;
        clear_counters();
    }
    if (STAGES_WORDS) {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            staged[ranks[row]] = keys[row];
        }
    }
}

// Ends with a barrier, after which `staged` and `staged_to_output` are complete.
void look_back(uint tile) {
    Walk walks[OWN_DIGITS];
    [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i) {
        walks[i] = Walk(tile, 0u);
    }
    while (true) {
        uint stuck = 0u;
        [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i) {
            if (owns_digits()) {
                walks[i] = walk_back(walks[i], own_digit(i));
                stuck = max(stuck, walks[i].end);
                if (walks[i].end == 0u) {
                    state_words[row_word(tile, own_digit(i))] =
                        prefix_code() | ((walks[i].keys + tile_keys[i]) & COUNT_MASK);
                    staged_to_output[own_digit(i)] = displacements[i] + walks[i].keys;
                }
            }
        }
        stuck = workgroup_max(stuck);
        if (stuck == 0u) {
            break;
        }
        recount_tile(stuck - 1u, digit);
        [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i) {
            if (owns_digits() && walks[i].end == stuck) {
                walks[i] = Walk(stuck - 1u, walks[i].keys + team_counters[own_digit(i)]);
            }
        }
    }
}

void follow_own_tiles() {
    [[unroll]] for (uint i = 0u; i < OWN_DIGITS; ++i) {
        if (owns_digits()) {
            staged_to_output[own_digit(i)] = displacements[i] + earlier_keys[i];
            earlier_keys[i] += tile_keys[i];
        }
    }
    barrier();
}

#include "lib/sort_move.glsl"

void main() {
    start_workgroup(0u);
    count = load_count();
    digit = digit_of_pass(constants.pass);
    load_digit_totals();
    uint tiles = divide_up(count, TILE);
    uint turns = SEVERAL_TILES ? divide_up(tiles, gl_NumWorkGroups.x) : 1u;
    for (uint turn = 0u; turn < turns; ++turn) {
        uint tile = take_tile(turn, turns);
        if (tile >= tiles) {
            break;
        }
        uint first = tile * TILE;
        uint size = min(count - first, TILE);
        load_keys(first, size);
        sort_tile(tile);
        start_payload_loads(first, size);
        if (LOOK_BACK) {
            look_back(tile);
        } else {
            follow_own_tiles();
        }
        store_tile(first, size);
    }
}
