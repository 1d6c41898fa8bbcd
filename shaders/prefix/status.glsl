// What tiles tell each other through the scratch.
//
// A tile's entry takes two posts: its aggregate, and later its inclusive prefix. A post spreads a
// value over WORDS + 1 words, each with the POSTED bit, and only the tile's owner writes it, once.
// So a post whose words are all POSTED is whole, in whatever order they arrived: no fence is
// needed.
#ifndef UPSWEEP_PREFIX_STATUS_GLSL
#define UPSWEEP_PREFIX_STATUS_GLSL

#include "faults.glsl"
#include "prefix/chain.glsl"

const uint POSTED = 0x80000000u;
// The last word of a post holds the other words' top bits, and this one.
const uint HEAD_BIT = 0x10000u;
const uint POST_WORDS = WORDS + 1u;
const uint AGGREGATE_POST = 0u;
const uint PREFIX_POST = POST_WORDS;
const uint ENTRY_QUADS = divide_up(2u * POST_WORDS, 4u);

// For a wait whose fallback is dear, or would be repeated by many workgroups.
const uint LONG_PATIENCE = PATIENCE + 32u;

struct Status {
    Item aggregate;
    Value prefix;
    bool has_aggregate;
    bool has_prefix;
};

uint entry_of(const Chain chain, const uint tile) {
    uint entry = STRIDED ? tile * chain.lines + chain.line : tile;
    return chain.scratch + scratch_header + entry * ENTRY_WORDS;
}

void post(const Chain chain, const uint tile, const uint which, Item item) {
    if (chain.team.member != 0u || !has_line(chain)) {
        return;
    }
    uint start = entry_of(chain, tile) + which;
    uint words[WORDS];
    pack(item.value, words);
    uint last = has_head(item) ? HEAD_BIT : 0u;
    FOR_EACH_WORD(last |= words[i] >> 31u << i)
    FOR_EACH_WORD(if (!withholds_word(tile, i, POST_WORDS)) scratch_words[start + i] =
                      words[i] | POSTED)
    if (!withholds_word(tile, WORDS, POST_WORDS)) {
        scratch_words[start + WORDS] = last | POSTED;
    }
}

bool decode_post(uint entry[4u * ENTRY_QUADS], const uint which, out Item item) {
    uint last = entry[which + WORDS];
    uint all_words = last;
    uint words[WORDS];
    FOR_EACH_WORD(all_words &= entry[which + i])
    FOR_EACH_WORD(words[i] = (entry[which + i] & ~POSTED) | last >> i << 31u)
    item = Item(unpack(words), (last & HEAD_BIT) != 0u ? 0u : NO_HEAD);
    return (all_words & POSTED) != 0u;
}

// Reads each word exactly once: a second read could see a later state than the one tested.
Status read_status(const Chain chain, const uint tile) {
    uint entry[4u * ENTRY_QUADS];
    uint start = entry_of(chain, tile);
    [[unroll]] for (uint q = 0u; q < ENTRY_QUADS; ++q) {
        // Only a look-back posts prefixes.
        uvec4 quad =
            LOOKS_BACK || 4u * q < POST_WORDS ? load_scratch_quad(start + 4u * q) : uvec4(0u);
        entry[4u * q] = quad.x;
        entry[4u * q + 1u] = quad.y;
        entry[4u * q + 2u] = quad.z;
        entry[4u * q + 3u] = quad.w;
    }
    Status status;
    Item prefix;
    status.has_aggregate = decode_post(entry, AGGREGATE_POST, status.aggregate);
    status.has_prefix = decode_post(entry, PREFIX_POST, prefix);
    status.prefix = prefix.value;
    // Nothing before a head reaches past it.
    if (status.has_aggregate && has_head(status.aggregate)) {
        status.prefix = status.aggregate.value;
        status.has_prefix = true;
    }
    return status;
}

// The status of the tile `first + member`. Threads that have none to poll get an empty aggregate.
Status poll(const Chain chain, const uint first, const uint width) {
    Status status = Status(nothing(), identity(), true, false);
    if (chain.team.member < width && has_line(chain)) {
        status = read_status(chain, first + chain.team.member);
        if (hidden_from_polls(first + chain.team.member)) {
            status.has_aggregate = false;
            status.has_prefix = false;
        }
    }
    return status;
}

#endif
