// What tiles tell each other through the scratch.
//
// A tile publishes its aggregate, and later its inclusive prefix, each once and in a place of its
// own. Either is spread over WORDS + 1 words that all have the PUBLISHED bit. So one whose words
// all have it is whole, in whatever order they arrived: that needs no fence and no wide atomic.
#ifndef UPSWEEP_PREFIX_TILE_STATUS_GLSL
#define UPSWEEP_PREFIX_TILE_STATUS_GLSL

#include "faults.glsl"
#include "io/scratch.glsl"
#include "prefix/operation.glsl"
#include "prefix/tiles.glsl"

const uint PUBLISHED = 0x80000000u;
// The extra word holds the top bits that PUBLISHED displaced from the others, and this bit.
const uint RESTARTS = 0x10000u;
const uint PUBLISHED_WORDS = WORDS + 1u;
// The two places in a tile's status.
const uint AGGREGATE = 0u;
const uint INCLUSIVE_PREFIX = PUBLISHED_WORDS;
const uint STATUS_QUADS = DIVIDE_UP(2u * PUBLISHED_WORDS, 4u);

// MAX_POLLS is for a silent tile's successor. This is for a wait whose fallback many workgroups
// would repeat.
const uint DISTANT_POLLS = MAX_POLLS + 32u;

struct TileStatus {
    Aggregate aggregate;
    Value prefix;
    bool has_aggregate;
    bool has_prefix;
};

uint status_word(const uint tile) {
    return offset_of(scratch_binding) + scratch_header +
           (tile * line_count + own_line) * STATUS_WORDS;
}

// The first thread writes it.
void publish(const uint tile, const uint place, const Aggregate aggregate) {
    uint thread = thread_rank();
    if (thread != 0u || !HAS_LINE) {
        return;
    }
    uint start = status_word(tile) + place;
    uint words[WORDS];
    pack(aggregate.value, words);
    uint extra = SEGMENTED && aggregate.restarts ? RESTARTS : 0u;
    FOR_EACH_WORD(extra |= words[i] >> 31u << i)
    FOR_EACH_WORD(if (!FAULT_WITHHOLDS_WORD(tile, i, PUBLISHED_WORDS)) scratch_words[start + i] =
                      words[i] | PUBLISHED)
    if (!FAULT_WITHHOLDS_WORD(tile, WORDS, PUBLISHED_WORDS)) {
        scratch_words[start + WORDS] = extra | PUBLISHED;
    }
}

void wipe_aggregate(const uint tile) {
    [[unroll]] for (uint word = 0u; word < PUBLISHED_WORDS; word += 4u) {
        clear_scratch_quad(status_word(tile) + word);
    }
}

// Gives whether it is whole.
bool decode_published(uint status[4u * STATUS_QUADS], const uint place, out Aggregate aggregate) {
    uint extra = status[place + WORDS];
    uint all_words = extra;
    uint words[WORDS];
    FOR_EACH_WORD(all_words &= status[place + i])
    FOR_EACH_WORD(words[i] = (status[place + i] & ~PUBLISHED) | extra >> i << 31u)
    aggregate = Aggregate(unpack(words), SEGMENTED && (extra & RESTARTS) != 0u);
    return (all_words & PUBLISHED) != 0u;
}

// Reads each word exactly once: a second read could see a later state than the one tested.
TileStatus read_status(const uint tile) {
    uint words[4u * STATUS_QUADS];
    uint start = status_word(tile);
    [[unroll]] for (uint q = 0u; q < STATUS_QUADS; ++q) {
        // Only the single pass publishes prefixes.
        uvec4 quad =
            SINGLE_PASS || 4u * q < PUBLISHED_WORDS ? load_scratch_quad(start + 4u * q) : uvec4(0u);
        words[4u * q] = quad.x;
        words[4u * q + 1u] = quad.y;
        words[4u * q + 2u] = quad.z;
        words[4u * q + 3u] = quad.w;
    }
    TileStatus status;
    Aggregate prefix;
    status.has_aggregate = decode_published(words, AGGREGATE, status.aggregate);
    status.has_prefix = decode_published(words, INCLUSIVE_PREFIX, prefix);
    status.prefix = prefix.value;
    // Nothing before the start of a segment reaches past it.
    if (status.has_aggregate && status.aggregate.restarts) {
        status.prefix = status.aggregate.value;
        status.has_prefix = true;
    }
    return status;
}

// Thread t reads the status of tile `first + t`. Those from `width` on get an empty aggregate.
TileStatus poll(const uint first, const uint width) {
    TileStatus status = TileStatus(unsegmented(identity()), identity(), true, false);
    if (thread_rank() < width && HAS_LINE) {
        status = read_status(first + thread_rank());
        if (FAULT_PUBLISHES_LATE(first + thread_rank())) {
            status.has_aggregate = false;
            status.has_prefix = false;
        }
    }
    return status;
}

#endif
