// What tiles tell each other through the scratch.
//
// A tile publishes its aggregate, and later its inclusive prefix, each in a place of its own. The
// aggregate's note tells whether a segment starts in the tile.
#ifndef UPSWEEP_PREFIX_TILE_STATUS_GLSL
#define UPSWEEP_PREFIX_TILE_STATUS_GLSL

#extension GL_KHR_memory_scope_semantics : require

#include "faults.glsl"
#include "io/scratch.glsl"
#include "prefix/operation.glsl"
#include "prefix/published.glsl"
#include "prefix/tiles.glsl"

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

void store_status_word(const uint word, const uint bits) {
    if (ATOMIC_STATUS) {
        atomicStore(scratch_words[word], bits, gl_ScopeDevice, 0, 0);
    } else {
        scratch_words[word] = bits;
    }
}

uvec4 load_status_quad(const uint word) {
    if (ATOMIC_STATUS) {
        uvec4 quad;
        [[unroll]] for (uint i = 0u; i < 4u; ++i) {
            quad[i] = atomicLoad(scratch_words[word + i], gl_ScopeDevice, 0, 0);
        }
        return quad;
    }
    return load_scratch_quad(word);
}

// The first thread writes it.
void publish_as(const uint writer, const uint tile, const uint place, const Aggregate aggregate) {
    if (thread_rank() != 0u || !HAS_LINE) {
        return;
    }
    uint start = status_word(tile) + place;
    Published published =
        as_published(aggregate.value, uint(SEGMENTED && aggregate.restarts), writer);
    FOR_EACH_PUBLISHED_WORD(if (!FAULT_WITHHOLDS_WORD(writer, tile, i))
                                store_status_word(start + i, published.words[i]))
}

void publish(const uint tile, const uint place, const Aggregate aggregate) {
    publish_as(BY_OWNER, tile, place, aggregate);
}

void wipe_aggregate(const uint tile) {
    [[unroll]] for (uint word = 0u; word < PUBLISHED_WORDS; word += 4u) {
        clear_scratch_quad(status_word(tile) + word);
    }
}

// Gives whether it is whole.
bool decode_published(uint status[4u * STATUS_QUADS], const uint place, out Aggregate aggregate) {
    Published published;
    FOR_EACH_PUBLISHED_WORD(published.words[i] = status[place + i])
    aggregate = Aggregate(value_in(published), SEGMENTED && note_in(published) != 0u);
    return is_whole(published);
}

// Reads each word exactly once: a second read could see a later state than the one tested.
TileStatus read_status(const uint tile) {
    uint words[4u * STATUS_QUADS];
    uint start = status_word(tile);
    [[unroll]] for (uint q = 0u; q < STATUS_QUADS; ++q) {
        // Only the single pass publishes prefixes.
        uvec4 quad =
            SINGLE_PASS || 4u * q < PUBLISHED_WORDS ? load_status_quad(start + 4u * q) : uvec4(0u);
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
