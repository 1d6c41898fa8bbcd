// The sort's look-back: each digit has its own, which the digit's owner walks.
//
// A status is one word: a count under a 2-bit code. A pass leaves every word at its prefix code,
// and the next pass uses the other two codes, so one clearing serves all passes.
#ifndef UPSWEEP_OPS_SORT_LOOK_BACK_GLSL
#define UPSWEEP_OPS_SORT_LOOK_BACK_GLSL

#include "collective/vote.glsl"
#include "faults.glsl"
#include "interface/path.h"
#include "ops/sort/tile_digits.glsl"
#include "quirks.glsl"

const uint COUNT_MASK = 0x3FFFFFFFu;

uint aggregate_code() {
    return (2u * constants.pass + 1u) << 30u;
}

uint prefix_code() {
    return (2u * constants.pass + 2u) << 30u;
}

// The line's tiles below `end` are still to be counted into `keys`.
struct Walk {
    uint end;
    uint keys;
};

// Stops when it is done, or when a silent tile has used up its polls.
Walk walk_back(Walk walk, const Line line, const uint digit) {
    uint aggregate = aggregate_code();
    uint prefix = prefix_code();
    for (uint polls = 0u; walk.end != 0u && polls < MAX_POLLS;) {
        uint words[WINDOW];
        [[unroll]] for (uint i = 0u; i < WINDOW; ++i) {
            words[i] =
                scratch_words[counts_word(line.first_tile + max(walk.end, i + 1u) - i - 1u, digit)];
        }
        bool blocked = false;
        [[unroll]] for (uint i = 0u; i < WINDOW; ++i) {
            uint code = words[i] & ~COUNT_MASK;
            blocked = blocked || walk.end == 0u || FAULT_HIDDEN_FROM_DIGIT_POLLS(walk.end - 1u) ||
                      (code != aggregate && code != prefix);
            if (!blocked) {
                walk.keys += words[i] & COUNT_MASK;
                walk.end = code == prefix ? 0u : walk.end - 1u;
            }
        }
        polls += uint(blocked);
    }
    return walk;
}

shared uint recounted[SINGLE_PASS ? radix : 1u];

// Counts the digits of an earlier tile. No pass writes its own input.
void recount_tile(const uint first_key, const Digit digit) {
    FAULT_COUNT_FALLBACK();
    for (uint i = thread_index(); i < radix; i += THREADS) {
        recounted[i] = 0u;
    }
    barrier();
    for (uint i = thread_index(); i < TILE_ITEMS; i += rolled(THREADS)) {
        atomicAdd(recounted[digit_in(key_at(first_key + i), digit)], 1u);
    }
    barrier();
}

// Ends with a barrier, after which `staged` and `staged_to_output` are complete. No tile looks at
// a line's last one, which publishes nothing.
void look_back(const Tile tile, const Digit digit, const DigitsInTile own) {
    Walk walks[OWN_DIGITS];
    FOR_EACH_OWN_DIGIT(i) {
        walks[i] = Walk(tile.number - tile.line.first_tile, 0u);
    }
    while (true) {
        uint stuck = 0u;
        FOR_EACH_OWN_DIGIT(i) {
            if (owns_digits()) {
                walks[i] = walk_back(walks[i], tile.line, own_digit(i));
                stuck = max(stuck, walks[i].end);
                if (walks[i].end == 0u) {
                    if (!ends_line(tile)) {
                        scratch_words[counts_word(tile.number, own_digit(i))] =
                            prefix_code() | ((walks[i].keys + own.keys[i]) & COUNT_MASK);
                    }
                    staged_to_output[own_digit(i)] = own.displacement[i] + walks[i].keys;
                }
            }
        }
        stuck = workgroup_max(stuck);
        if (stuck == 0u) {
            break;
        }
        recount_tile(tile.line.begin + (stuck - 1u) * TILE_ITEMS, digit);
        FOR_EACH_OWN_DIGIT(i) {
            if (owns_digits() && walks[i].end == stuck) {
                walks[i] = Walk(stuck - 1u, walks[i].keys + recounted[own_digit(i)]);
            }
        }
    }
}

#endif
