// Moves a staged tile's keys and payload to the output, neighbouring threads side by side.

uint load_payload_word(uint word) {
    return constants.to_scratch != 0u ? extra_words[constants.payload_input_offset + word]
                                      : input_words[constants.payload_input_offset + word];
}

void store_payload_word(uint word, uint value) {
    if (constants.to_scratch != 0u) {
        output_words[constants.payload_output_offset + word] = value;
    } else {
        extra_words[constants.payload_output_offset + word] = value;
    }
}

// These are in flight during the look-back.
void start_payload_loads(uint first, uint size) {
    if (!STAGES_WORDS || PAYLOAD_WORDS == 0u) {
        return;
    }
    uint start = constants.payload_input_offset + first;
    if (constants.to_scratch != 0u) {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            payloads[row] = extra_words[start + min(index_in_tile(row), size - 1u)];
        }
    } else {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            payloads[row] = input_words[start + min(index_in_tile(row), size - 1u)];
        }
    }
}

// `whole` is a literal, so that whole tiles get code with no branches.
void store_staged_words(uint size, bool whole) {
    // Four to a register: they must outlast the keys' turn in `staged`.
    uint digits[(ROWS + 3u) / 4u];
    [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
        uint place = row * THREADS + thread;
        uint key = staged[place];
        uint key_digit = digit_in(key, digit);
        digits[row / 4u] = (row % 4u == 0u ? 0u : digits[row / 4u]) | key_digit << (row % 4u * 8u);
        uint target = staged_to_output[key_digit] + place;
        if (whole || place < size) {
            output_words[constants.output_offset + target] = key;
        }
    }
    if (PAYLOAD_WORDS == 0u) {
        return;
    }
    barrier();
    [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
        staged[ranks[row]] = payloads[row];
    }
    barrier();
    [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
        uint place = row * THREADS + thread;
        uint target = staged_to_output[digits[row / 4u] >> (row % 4u * 8u) & 0xFFu] + place;
        uint payload = staged[place];
        if (whole || place < size) {
            store_payload_word(target, payload);
        }
    }
}

// Where a word of the staged tile comes from and goes to, with elements of `width` words.
uvec2 route_word(uint first, uint word, uint width) {
    uint place = word / width;
    uint entry = staged[place];
    uvec2 elements = uvec2(first + (entry & 0xFFFFu), staged_to_output[entry >> 16u] + place);
    return elements * width + word % width;
}

void store_gathered(uint first, uint size) {
    for (uint word = thread; word < size * KEY_WORDS; word += THREADS) {
        uvec2 route = route_word(first, word, KEY_WORDS);
        output_words[constants.output_offset + route.y] =
            input_words[constants.input_offset + route.x];
    }
    for (uint word = thread; word < size * PAYLOAD_WORDS; word += THREADS) {
        uvec2 route = route_word(first, word, max(PAYLOAD_WORDS, 1u));
        store_payload_word(route.y, load_payload_word(route.x));
    }
}

void store_tile(uint first, uint size) {
    if (!STAGES_WORDS) {
        store_gathered(first, size);
    } else if (size == TILE) {
        store_staged_words(size, true);
    } else {
        store_staged_words(size, false);
    }
}
