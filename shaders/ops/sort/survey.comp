#version 450
#extension GL_GOOGLE_include_directive : require

// Marks where segments start and end, lists those of medium length, and numbers the long ones'
// tiles.

#include "collective/vote.glsl"
#include "interface/sort_survey.h"
#include "io/count.glsl"
#include "io/scratch.glsl"
#include "quirks.glsl"

WORD_VIEW(readonly, list);

// The long lines among the workgroup's segments, as the table has them.
shared uint found_lines[THREADS * line_words];
shared uint found_count;

uint offset_at(const uint index) {
    return min(list_words[offset_of(list_binding) + index], constants.count);
}

// Only offsets that descend can overfill this list, or the table of tiles.
void list_medium_line(const uint begin, const uint size) {
    uint start = offset_of(scratch_binding) + constants.first_medium;
    uint medium_class = uint(size > constants.lower_medium_length);
    uint number = atomicAdd(scratch_words[start + medium_class], 1u);
    if (number < constants.medium_lines) {
        uint word = start + medium_header + number * medium_entry_words + 2u * medium_class;
        scratch_words[word] = begin;
        scratch_words[word + 1u] = size;
    }
}

void claim_tiles(const uint begin, const uint size) {
    uint wanted = divide_up(size, constants.tile_length);
    uint number = atomicAdd(scratch_words[offset_of(scratch_binding) + sort_long_lines], 1u);
    uint first = atomicAdd(scratch_words[offset_of(scratch_binding) + sort_tiles], wanted);
    if (number < constants.long_lines && first <= constants.tiles - wanted) {
        uint line = atomicAdd(found_count, 1u) * line_words;
        found_lines[line] = begin;
        found_lines[line + 1u] = size;
        found_lines[line + 2u] = first;
        found_lines[line + 3u] = number;
    }
}

// The workgroup writes each line into the table, once for each of its tiles, and clears its
// histograms.
void describe_lines() {
    [[dont_unroll]] for (uint line = 0u; line < found_count * line_words;
                         line += rolled(line_words)) {
        uint start =
            offset_of(scratch_binding) + constants.first_line + found_lines[line + 2u] * line_words;
        uint words = divide_up(found_lines[line + 1u], constants.tile_length) * line_words;
        [[dont_unroll]] for (uint word = thread_index(); word < words; word += rolled(THREADS)) {
            scratch_words[start + word] = found_lines[line + word % line_words];
        }
        words = constants.histogram_words;
        start =
            offset_of(scratch_binding) + constants.first_histogram + found_lines[line + 3u] * words;
        [[dont_unroll]] for (uint word = thread_index(); word < words; word += rolled(THREADS)) {
            scratch_words[start + word] = 0u;
        }
    }
}

void forget_found_lines() {
    barrier();
    if (thread_index() == 0u) {
        found_count = 0u;
    }
    barrier();
}

// Gives whether it is long.
bool survey_segment(const uint begin, const uint end) {
    if (end < begin) {
        scratch_words[offset_of(scratch_binding) + sort_offsets_descend] = 1u;
        return false;
    }
    if (end - begin > constants.short_length) {
        claim_tiles(begin, end - begin);
        return true;
    }
    if (end - begin > constants.merged_length) {
        list_medium_line(begin, end - begin);
    }
    return false;
}

void main() {
    start_votes();
    forget_found_lines();
    uint segments = live_count(0u, constants.segments);
    [[dont_unroll]] for (uint first = gl_WorkGroupID.x * THREADS; first <= segments;
                         first += gl_NumWorkGroups.x * THREADS) {
        uint segment = min(first + thread_index(), segments);
        uint begin = offset_at(segment);
        uint end = offset_at(min(segment + 1u, segments));
        if (end > begin || segment == segments) {
            atomicOr(scratch_words[offset_of(scratch_binding) + sort_heads + begin / 32u],
                     1u << (begin % 32u));
        }
        if (workgroup_max(uint(survey_segment(begin, end))) != 0u) {
            describe_lines();
            forget_found_lines();
        }
    }
}
