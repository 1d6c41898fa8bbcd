#version 450
#extension GL_GOOGLE_include_directive : require

// Marks where segments start and end, and gives each long one its partitions.

#include "interface/sort_survey.h"
#include "io/count.glsl"
#include "io/scratch.glsl"
#include "quirks.glsl"

WORD_VIEW(readonly, list);

uint offset_at(const uint index) {
    return min(list_words[offset_of(list_binding) + index], constants.count);
}

// Only wrong offsets can overfill the table. What room is left then gets empty lines.
void claim_partitions(const uint begin, const uint size) {
    uint counter = offset_of(scratch_binding) + sort_partitions;
    if (scratch_words[counter] >= constants.partitions) {
        return;
    }
    uint wanted = divide_up(size, constants.partition_length);
    uint first = atomicAdd(scratch_words[counter], wanted);
    uint end = min(first + wanted, constants.partitions);
    [[dont_unroll]] for (uint part = first; part < end; part += rolled(1u)) {
        uint word = offset_of(scratch_binding) + constants.first_line + part * line_words;
        scratch_words[word] = begin;
        scratch_words[word + 1u] = end - first == wanted ? size : 0u;
        scratch_words[word + 2u] = first;
        scratch_words[word + 3u] = end - first;
    }
}

void main() {
    uint segments = live_count(0u, constants.segments);
    uint threads = gl_NumWorkGroups.x * THREADS;
    [[dont_unroll]] for (uint i = gl_GlobalInvocationID.x; i <= segments; i += threads) {
        uint begin = offset_at(i);
        uint end = offset_at(min(i + 1u, segments));
        if (end > begin || i == segments) {
            atomicOr(scratch_words[offset_of(scratch_binding) + sort_heads + begin / 32u],
                     1u << (begin % 32u));
        }
        if (end > begin + constants.short_length) {
            claim_partitions(begin, end - begin);
        }
    }
}
