// Where the lines of a window begin and end.
#ifndef UPSWEEP_OPS_SORT_WINDOW_LINES_GLSL
#define UPSWEEP_OPS_SORT_WINDOW_LINES_GLSL

#include "io/count.glsl"
#include "ops/sort/window.glsl"
#include "quirks.glsl"

const uint SPAN = TILE_ITEMS * eighths_in_span / 8u / 32u * 32u;
const uint HEAD_WORDS = LINES == Lines_segments ? (SPAN + TILE_ITEMS) / 32u + 2u : 1u;

// A bit for each place where a segment starts or ends, from the start of the workgroup's span.
shared uint heads[HEAD_WORDS];

uint span_start(const Window window) {
    return window.first / SPAN * SPAN;
}

void load_heads(const uint span) {
    bool has_offsets = constants.list_of == ListOf_offsets;
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < HEAD_WORDS; i += rolled(THREADS)) {
        uint word = span / 32u + i;
        heads[i] = has_offsets || word > constants.count / 32u
                       ? 0u
                       : list_words[offset_of(list_binding) + word];
    }
    barrier();
    if (has_offsets) {
        uint segments = live_count(0u, constants.lines);
        [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i <= segments;
                             i += rolled(THREADS)) {
            uint head = min(list_words[offset_of(list_binding) + i], constants.count);
            atomicOr(heads[head / 32u], 1u << (head % 32u));
        }
    }
    barrier();
}

// The first head from `bit` on, or `limit` if that comes first.
uint next_head(const uint bit, const uint limit) {
    uint word = bit / 32u;
    uint bits = heads[word] & (~0u << (bit % 32u));
    [[dont_unroll]] while (bits == 0u && word < limit / 32u) {
        bits = heads[++word];
    }
    return bits == 0u ? limit : min(word * 32u + uint(findLSB(bits)), limit);
}

// The last head up to `bit`, which must exist.
uint previous_head(const uint bit) {
    uint word = bit / 32u;
    uint bits = heads[word] & (~0u >> (31u - bit % 32u));
    [[dont_unroll]] while (bits == 0u) {
        bits = heads[--word];
    }
    return word * 32u + uint(findMSB(bits));
}

// Where the line begins and ends that holds a place of the window.
uvec2 line_around(const Window window, const uint place) {
    if (LINES == Lines_one) {
        return uvec2(0u, window.size);
    }
    if (LINES == Lines_rows) {
        uint begin = place / constants.count * constants.count;
        return uvec2(begin, begin + constants.count);
    }
    uint start = window.first - span_start(window);
    return uvec2(previous_head(start + place), next_head(start + place + 1u, start + window.size)) -
           start;
}

// The place before it lies in the line that starts at `last_head`.
bool is_head(const Window window, const uint place, const uint last_head) {
    if (LINES != Lines_segments) {
        return place - last_head == (LINES == Lines_one ? window.size : constants.count);
    }
    uint bit = window.first - span_start(window) + place;
    return (heads[bit / 32u] >> (bit % 32u) & 1u) != 0u;
}

#endif
