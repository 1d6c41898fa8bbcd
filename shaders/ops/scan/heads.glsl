// Where segments start.
#ifndef UPSWEEP_OPS_SCAN_HEADS_GLSL
#define UPSWEEP_OPS_SCAN_HEADS_GLSL

#include "collective/item.glsl"
#include "collective/vote.glsl"
#include "interface/scan.h"
#include "io/narrow.glsl"
#include "ops/scan/own_runs.glsl"
#include "quirks.glsl"

WORD_VIEW(readonly, heads);
QUAD_VIEW(readonly, heads);

// Callers add these up, since some drivers get bit operations on vectors wrong.
uvec2 as_heads(const uint run, const uint bits) {
    uint bit = run * RUN_LENGTH;
    return FEW_HEADS || bit < 32u ? uvec2(bits << (bit % 32u), 0u) : uvec2(0u, bits << (bit % 32u));
}

#define flags_start() (offset_of(heads_role) - constants.lead)

const uint FLAG_BITS = BYTE_HEADS ? 8u : 32u;
const bool FLAGS_FILL_QUADS = both(both(QUADS, RUN_LENGTH == 4u), !BYTE_HEADS);

bool is_flagged(const uint index) {
    return load_item(heads_words, flags_start() + index, FLAG_BITS) != 0u;
}

uint flags_of_run(const uint first, const uint further, const bool as_quad) {
    if (as_quad) {
        uvec4 flags = heads_quads[uint(int(flags_start() + first) >> 2) + further / 4u];
        return min(flags.x, 1u) | min(flags.y, 1u) << 1u | min(flags.z, 1u) << 2u |
               min(flags.w, 1u) << 3u;
    }
    uint bits = 0u;
    [[unroll]] for (uint e = 0u; e < RUN_LENGTH; ++e) {
        bits |= uint(is_flagged(first + further + e)) << e;
    }
    return bits;
}

// A cut run's flags are left for its own loop.
uvec2 flags_of_whole_runs(const OwnRuns own) {
    uvec2 heads = uvec2(0u);
    bool as_quads = FLAGS_FILL_QUADS && flags_start() % 4u == 0u;
    if (as_quads) {
        FOR_EACH_RUN(run) {
            heads += as_heads(run, flags_of_run(own.first, to_whole_run(own, run), true));
        }
    } else {
        FOR_EACH_RUN(run) {
            heads += as_heads(run, flags_of_run(own.first, to_whole_run(own, run), false));
        }
    }
    return heads;
}

uint listed_reset(const uint word) {
    return word < initial_and_reset_words ? constants.initial_and_resets[word / 4u][word % 4u]
                                          : no_reset;
}

// Of the runs at `first`, `first + spacing` and so on. `spacing` is a power of two.
uvec2 listed_heads(const uint first, const uint spacing) {
    uvec2 heads = uvec2(0u);
    [[dont_unroll]] for (uint word = rolled_from(WORDS);; ++word) {
        uint reset = listed_reset(word);
        if (reset == no_reset) {
            return heads;
        }
        uint run = (reset - first) >> findLSB(spacing);
        uint element = (reset - first) & (spacing - 1u);
        if (run < RUNS && element < RUN_LENGTH) {
            heads += as_heads(run, 1u << element);
        }
    }
}

#define since_periodic_head(index) (((index) + constants.phase) % constants.period)

uvec2 periodic_heads(const uint first, const uint spacing) {
    uint period = constants.period;
    uint past = since_periodic_head(first);
    uint next = past == 0u ? 0u : period - past;
    uvec2 heads = uvec2(0u);
    if (next < RUNS * spacing) {
        uint from_a_head = 1u;
        [[unroll]] for (uint e = 1u; e < RUN_LENGTH; ++e) {
            from_a_head |= 1u << min(e * min(period, RUN_LENGTH), RUN_LENGTH);
        }
        uint step = spacing % period;
        FOR_EACH_RUN(run) {
            heads += as_heads(run, from_a_head << min(next, RUN_LENGTH) & RUN_BITS);
            next += next < step ? period - step : 0u - step;
        }
    }
    return heads;
}

uvec2 heads_of_runs(const OwnRuns own) {
    if (HEADS == Heads_list) {
        return listed_heads(own.first, own.spacing);
    }
    if (HEADS == Heads_periodic) {
        return periodic_heads(own.first, own.spacing);
    }
    if (HEADS == Heads_flags) {
        if (has_whole_runs(own)) {
            return flags_of_whole_runs(own);
        }
    }
    return uvec2(0u);
}

// One past this thread's last flagged index within `bounds`, or 0.
uint end_of_own_flags(const Bounds bounds) {
    uint found = 0u;
    uint elements = bounds.end - bounds.begin;
    [[dont_unroll]] for (uint back = thread_index(); back < elements && found == 0u;
                         back += 4u * THREADS) {
        [[unroll]] for (uint i = unrolled_from(0u); i < 4u; ++i) {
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
        [[dont_unroll]] for (uint word = rolled_from(WORDS); listed_reset(word) < bounds.end;
                             ++word) {
            head = listed_reset(word);
        }
    } else if (HEADS == Heads_periodic) {
        head = bounds.end - 1u - since_periodic_head(bounds.end - 1u);
    }
    return head >= bounds.begin && head < bounds.end ? head : NO_HEAD;
}

#endif
