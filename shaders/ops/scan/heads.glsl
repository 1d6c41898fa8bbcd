// Finds where segments start: from flags, from a list of resets, or at a fixed period.
#ifndef UPSWEEP_OPS_SCAN_HEADS_GLSL
#define UPSWEEP_OPS_SCAN_HEADS_GLSL

#include "collective/vote.glsl"
#include "interface/scan_kind.h"
#include "io/narrow.glsl"
#include "ops/scan/head_bits.glsl"
#include "ops/scan/vectors.glsl"

#ifndef HAS_HEADS
uvec2 heads_of_vectors(const Vectors own) {
    return uvec2(0u);
}

bool starts_segment(const uint heads, const uint index) {
    return false;
}

uint last_head(const Bounds bounds) {
    return NO_HEAD;
}
#else
#include "interface/marks.h"
#include "interface/scan.h"
#include "io/count.glsl"

WORD_VIEW(readonly, heads);
QUAD_VIEW(readonly, heads);

const bool FLAGS_FILL_QUADS = BOTH(BOTH(QUADS, VECTOR_LENGTH == 4u), FLAG_BITS == 32u);

// In a scan by offsets, the dispatch's elements that lie in segments. The kernel sets it first.
Bounds in_segments;

void find_segments() {
    uint marks = offset_of(heads_binding);
    uint before = constants.counted_before;
    in_segments = Bounds(clamped_count(heads_words[marks + marked_begin], before, constants.count),
                         clamped_count(heads_words[marks + marked_end], before, constants.count));
}

Value start_of_segments() {
    uint given[WORDS];
    FOR_EACH_WORD(given[i] = constants.initial[i])
    return constants.initial_starts_segments != 0u ? from_stored(unpack(given)) : identity();
}

// The unit of index 0's flag.
uint flags_start() {
    if (BY_OFFSETS) {
        return (offset_of(heads_binding) + marked_heads) * 32u + constants.counted_before +
               in_segments.begin - input_bounds.begin;
    }
    return offset_of(heads_binding) - constants.misalignment;
}

bool is_flagged(const uint index) {
    uint unit = flags_start() + index;
    return LOAD_UNIT(heads_words, unit, FLAG_BITS) != 0u;
}

uint flags_of_vector(const uint first, const uint further, const bool as_quad) {
    if (BY_OFFSETS) {
        // The marks end with a spare word.
        uint bit = flags_start() + first + further;
        uint high = heads_words[bit / 32u + 1u] << (31u - bit % 32u) << 1u;
        return (heads_words[bit / 32u] >> bit % 32u | high) & VECTOR_MASK;
    }
    if (as_quad) {
        uvec4 flags = heads_quads[uint(int(flags_start() + first) >> 2) + further / 4u];
        return min(flags.x, 1u) | min(flags.y, 1u) << 1u | min(flags.z, 1u) << 2u |
               min(flags.w, 1u) << 3u;
    }
    uint bits = 0u;
    [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
        bits |= uint(is_flagged(first + further + e)) << e;
    }
    return bits;
}

// A partial vector's flags are left for its own loop. Read here, they make NVIDIA's GL compiler
// spill.
uvec2 flagged_heads(const Vectors own) {
    uvec2 heads = uvec2(0u);
    if (has_full_vectors(own)) {
        if (FLAGS_FILL_QUADS && flags_start() % 4u == 0u) {
            FOR_EACH_VECTOR(v) {
                heads += as_head_bits(v, flags_of_vector(own.first, to_full_vector(own, v), true));
            }
        } else {
            FOR_EACH_VECTOR(v) {
                heads += as_head_bits(v, flags_of_vector(own.first, to_full_vector(own, v), false));
            }
        }
    }
    return heads;
}

uint listed_reset(const uint number) {
    return number < reset_room - WORDS ? constants.resets[number] : no_reset;
}

uvec2 listed_heads(const Vectors own) {
    uvec2 heads = uvec2(0u);
    [[dont_unroll]] for (uint number = rolled(0u);; ++number) {
        uint reset = listed_reset(number);
        if (reset == no_reset) {
            return heads;
        }
        // The spacing is a power of two.
        uint v = (reset - own.first) >> findLSB(own.spacing);
        uint element = (reset - own.first) & (own.spacing - 1u);
        if (v < VECTORS_PER_THREAD && element < VECTOR_LENGTH) {
            heads += as_head_bits(v, 1u << element);
        }
    }
}

uint since_periodic_head(const uint index) {
    return (index + constants.phase) % constants.period;
}

uvec2 periodic_heads(const Vectors own) {
    uint period = constants.period;
    uint past = since_periodic_head(own.first);
    uint next = past == 0u ? 0u : period - past;
    uvec2 heads = uvec2(0u);
    if (next < VECTORS_PER_THREAD * own.spacing) {
        uint from_a_head = 1u;
        [[unroll]] for (uint e = 1u; e < VECTOR_LENGTH; ++e) {
            from_a_head |= 1u << min(e * min(period, VECTOR_LENGTH), VECTOR_LENGTH);
        }
        uint step = own.spacing % period;
        FOR_EACH_VECTOR(v) {
            heads += as_head_bits(v, from_a_head << min(next, VECTOR_LENGTH) & VECTOR_MASK);
            next += next < step ? period - step : 0u - step;
        }
    }
    return heads;
}

uvec2 heads_of_vectors(const Vectors own) {
    if (!SEGMENTED) {
        return uvec2(0u);
    }
    if (HEADS == Heads_flags) {
        return flagged_heads(own);
    }
    return HEADS == Heads_list ? listed_heads(own) : periodic_heads(own);
}

// For an item of a partial vector, which has these bits.
bool starts_segment(const uint heads, const uint index) {
    if (BOTH(SEGMENTED, HEADS == Heads_flags)) {
        return is_flagged(index);
    }
    return is_head(heads, index);
}

// One past this thread's last flagged index within `bounds`, or 0.
uint end_of_own_flags(const Bounds bounds) {
    uint found = 0u;
    uint elements = bounds.end - bounds.begin;
    [[dont_unroll]] for (uint back = thread_index(); back < elements && found == 0u;
                         back += 4u * THREADS) {
        [[unroll]] for (uint i = ROLLED_ON_CPU(0u); i < 4u; ++i) {
            uint end = bounds.end - min(back + i * THREADS, elements - 1u);
            found = max(found, is_flagged(end - 1u) ? end : 0u);
        }
    }
    return found;
}

// The last head within `bounds`, or NO_HEAD. All threads call it together.
uint last_head(const Bounds bounds) {
    uint head = NO_HEAD;
    if (HEADS == Heads_flags) {
        // This may be the kernel's first vote.
        barrier();
        head = workgroup_max(end_of_own_flags(bounds)) - 1u;
    } else if (HEADS == Heads_list) {
        [[dont_unroll]] for (uint number = rolled(0u); listed_reset(number) < bounds.end;
                             ++number) {
            head = listed_reset(number);
        }
    } else {
        head = bounds.end - 1u - since_periodic_head(bounds.end - 1u);
    }
    return head >= bounds.begin && head < bounds.end ? head : NO_HEAD;
}
#endif

#endif
