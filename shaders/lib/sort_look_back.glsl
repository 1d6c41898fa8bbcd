// The sort's look-back: each digit has its own, walked by the thread that owns the digit.
//
// A status is one word: a count under a 2-bit code. A pass leaves every word at its prefix code,
// and the next pass uses the other two codes, so one clearing serves all passes.

const uint COUNT_MASK = 0x3FFFFFFFu;

uint aggregate_code() {
    return (2u * constants.pass + 1u) << 30u;
}

uint prefix_code() {
    return (2u * constants.pass + 2u) << 30u;
}

// Tiles below `end` are still to be counted into `keys`.
struct Walk {
    uint end;
    uint keys;
};

// Stops when it is done, or when a missing tile has used up its patience.
Walk walk_back(Walk walk, uint digit) {
    for (uint polls = 0u; walk.end != 0u && polls < PATIENCE;) {
        uint words[WINDOW];
        [[unroll]] for (uint i = 0u; i < WINDOW; ++i) {
            words[i] = state_words[row_word(max(walk.end, i + 1u) - i - 1u, digit)];
        }
        bool blocked = false;
        [[unroll]] for (uint i = 0u; i < WINDOW; ++i) {
            uint code = words[i] & ~COUNT_MASK;
            // Status words outlive their pass, so tests hide a faulty tile from its readers.
            blocked = blocked || walk.end == 0u || is_faulty(walk.end - 1u) ||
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

// Counts the digits of an earlier tile into the first team's counters. No pass writes its own
// input.
void recount_tile(uint tile, Digit digit) {
    count_fallback(constants.state_offset);
    for (uint i = thread; i < RADIX; i += THREADS) {
        team_counters[i] = 0u;
    }
    barrier();
    for (uint i = thread; i < constants.tile_length; i += THREADS) {
        atomicAdd(team_counters[digit_in(load_key_word(tile * TILE + i, digit.word), digit)], 1u);
    }
    barrier();
}
