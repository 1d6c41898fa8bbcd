// The sort's look-back: each digit has its own, which the digit's owner walks.
//
// A status is one word: a count under a 2-bit code. A pass leaves every word at its prefix code,
// and the next pass uses the other two codes, so one clearing serves all passes.
#ifndef UPSWEEP_OPS_SORT_LOOK_BACK_GLSL
#define UPSWEEP_OPS_SORT_LOOK_BACK_GLSL

#include "collective/vote.glsl"
#include "faults.glsl"
#include "ops/sort/own_digits.glsl"
#include "quirks.glsl"

const uint COUNT_MASK = 0x3FFFFFFFu;

#define aggregate_code() ((2u * constants.pass + 1u) << 30u)
#define prefix_code() ((2u * constants.pass + 2u) << 30u)

// Tiles below `end` are still to be counted into `keys`.
struct Walk {
    uint end;
    uint keys;
};

// Stops when it is done, or when a missing tile has used up its patience.
Walk walk_back(Walk walk, const uint digit) {
    for (uint polls = 0u; walk.end != 0u && polls < PATIENCE;) {
        uint words[WINDOW];
        [[unroll]] for (uint i = 0u; i < WINDOW; ++i) {
            words[i] = scratch_words[entry_word(max(walk.end, i + 1u) - i - 1u, digit)];
        }
        bool blocked = false;
        [[unroll]] for (uint i = 0u; i < WINDOW; ++i) {
            uint code = words[i] & ~COUNT_MASK;
            blocked = blocked || walk.end == 0u || hidden_from_digit_polls(walk.end - 1u) ||
                      (code != aggregate_code() && code != prefix_code());
            if (!blocked) {
                walk.keys += words[i] & COUNT_MASK;
                walk.end = code == prefix_code() ? 0u : walk.end - 1u;
            }
        }
        polls += uint(blocked);
    }
    return walk;
}

shared uint recounted[LOOKS_BACK ? radix : 1u];

// Counts the digits of an earlier tile. No pass writes its own input.
void recount_tile(const uint tile, const Digit digit) {
    note_fallback(offset_of(scratch_role));
    for (uint i = thread_index(); i < radix; i += THREADS) {
        recounted[i] = 0u;
    }
    barrier();
    for (uint i = thread_index(); i < TILE; i += rolled_step(THREADS)) {
        atomicAdd(recounted[digit_in(key_at(tile * TILE + i), digit)], 1u);
    }
    barrier();
}

// Ends with a barrier, after which `staged` and `staged_to_output` are complete. No tile looks at
// the last one, which `posts` nothing.
void look_back(const uint tile, const bool posts, const Digit digit, const DigitsInTile own) {
    Walk walks[OWN_DIGITS];
    FOR_EACH_OWN_DIGIT(i) {
        walks[i] = Walk(tile, 0u);
    }
    while (true) {
        uint stuck = 0u;
        FOR_EACH_OWN_DIGIT(i) {
            if (owns_digits()) {
                walks[i] = walk_back(walks[i], own_digit(i));
                stuck = max(stuck, walks[i].end);
                if (walks[i].end == 0u) {
                    if (posts) {
                        scratch_words[entry_word(tile, own_digit(i))] =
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
        recount_tile(stuck - 1u, digit);
        FOR_EACH_OWN_DIGIT(i) {
            if (owns_digits() && walks[i].end == stuck) {
                walks[i] = Walk(stuck - 1u, walks[i].keys + recounted[own_digit(i)]);
            }
        }
    }
}

#endif
