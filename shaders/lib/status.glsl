// What tiles tell each other through the scratch.
//
// An entry has two slots: the tile's aggregate, and its inclusive prefix. A slot spreads a value
// over WORDS + 1 words, each with the POSTED bit, and only the tile's owner writes it, once. So a
// slot whose words are all POSTED is whole, in whatever order they arrived: no fence is needed.

const uint POSTED = 0x80000000u;
// The last word of a slot holds the other words' top bits, and this one.
const uint HEAD_BIT = 0x10000u;
const uint SLOT_WORDS = WORDS + 1u;
const uint SLOT_AGGREGATE = 0u;
const uint SLOT_PREFIX = SLOT_WORDS;
const uint ENTRY_QUADS = (2u * SLOT_WORDS + 3u) / 4u;

struct Status {
    Item aggregate;
    Value prefix;
    bool has_aggregate;
    bool has_prefix;
};

uint entry_of(uint tile) {
    uint entry = STRIDED ? tile * constants.inner + place_in_line : tile;
    return constants.state_offset + SCRATCH_HEADER + entry * ENTRY_WORDS;
}

void post(uint tile, uint slot, Item item, bool may_misbehave) {
    if (slice != 0u || !in_line()) {
        return;
    }
    uint words[WORDS];
    pack(item.value, words);
    uint last = has_head(item) ? HEAD_BIT : 0u;
    [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
        last |= words[i] >> 31u << i;
        if (!(may_misbehave && withholds_word(tile, i, SLOT_WORDS))) {
            state_words[entry_of(tile) + slot + i] = words[i] | POSTED;
        }
    }
    if (!(may_misbehave && withholds_word(tile, WORDS, SLOT_WORDS))) {
        state_words[entry_of(tile) + slot + WORDS] = last | POSTED;
    }
}

bool decode_slot(uint entry[4u * ENTRY_QUADS], uint slot, out Item item) {
    uint last = entry[slot + WORDS];
    uint all_words = last;
    uint words[WORDS];
    [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
        all_words &= entry[slot + i];
        words[i] = (entry[slot + i] & ~POSTED) | last >> i << 31u;
    }
    item = Item(unpack(words), (last & HEAD_BIT) != 0u ? 0u : NO_HEAD);
    return (all_words & POSTED) != 0u;
}

// Reads each word exactly once: a second read could see a later state than the one tested.
Status read_status(uint tile) {
    uint entry[4u * ENTRY_QUADS];
    [[unroll]] for (uint q = 0u; q < ENTRY_QUADS; ++q) {
        uvec4 quad = LOAD_QUAD(state, entry_of(tile) / 4u + q);
        [[unroll]] for (uint i = 0u; i < 4u; ++i) {
            entry[4u * q + i] = quad[i];
        }
    }
    Status status;
    Item prefix;
    status.has_aggregate = decode_slot(entry, SLOT_AGGREGATE, status.aggregate);
    status.has_prefix = decode_slot(entry, SLOT_PREFIX, prefix);
    status.prefix = prefix.value;
    // Nothing before a head reaches past it.
    if (status.has_aggregate && has_head(status.aggregate)) {
        status.prefix = status.aggregate.value;
        status.has_prefix = true;
    }
    return status;
}

// The status of tile `first + slice`. Threads that have none to poll get an empty aggregate.
Status poll(uint first, uint width) {
    Status status = Status(nothing(), identity(), true, false);
    if (slice < width && in_line()) {
        status = read_status(first + slice);
#if FAULTS
        // In place a faulty tile must post in the end, so it is hidden from polls.
        if (IN_PLACE && is_faulty(first + slice)) {
            status = Status(nothing(), identity(), false, false);
        }
#endif
    }
    return status;
}
