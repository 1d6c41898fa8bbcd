// The parts of segments, whose lengths only the GPU knows.
//
// A task gives each group a segment. Groups are sized for the mean length, and defer what is much
// longer to a whole workgroup. The input is also cut into chunks, each with a workgroup that
// searches for the segment at its start, so that no workgroup gets more than a few chunks' worth of
// long segments:
// - A segment that is longer than a chunk is shared by the chunks that start inside it.
// - A workgroup's tasks follow each other, and are its batch. A chunk that starts inside a batch
//   takes those of the deferred segments that start inside the chunk.
#ifndef UPSWEEP_OPS_REDUCE_LINES_OF_SEGMENTS_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_OF_SEGMENTS_GLSL

#include "collective/vote.glsl"
#include "io/count.glsl"
#include "ops/reduce_lines/groups.glsl"
#include "ops/reduce_lines/stored_partials.glsl"

WORD_VIEW(readonly, segment_offsets);

// The elements, or the partials, that a thread takes at most.
const uint MOST_OWN_ELEMENTS = 8u * ITEMS_PER_THREAD;
const uint MOST_OWN_PARTIALS = 2u;

// What a workgroup does from end to end.
struct Job {
    // NONE for the batch's own workgroup.
    uint chunk;
    // Of the batch.
    uint first_candidate;
};

// Of the input. The kernel sets it first.
uint chunk_length;

shared uint deferred[BY_SEGMENTS ? THREADS : 1u];
shared uint deferred_count;

uint live_segments() {
    return live_count(0u, constants.lines);
}

uint offset_at(const uint segment) {
    return segment_offsets_words[offset_of(segment_offsets_binding) + segment];
}

// The first jobs are the chunks, and the others are batches. A candidate is a segment, or in the
// second dispatch a chunk that may start one.
uint chunk_jobs() {
    return is_second_dispatch() || constants.chunks == 1u ? 0u : constants.chunks;
}

uint candidates() {
    return is_second_dispatch() ? constants.chunks : live_segments();
}

Group segment_group() {
    uint size = wanted_group_size();
    if (GPU_COUNT && !is_second_dispatch()) {
        size = min(size * min(constants.lines / max(live_segments(), 1u), THREADS), THREADS);
    }
    return group_of(size, 1u);
}

Bounds bounds_of_segment(const uint segment) {
    uint end = min(offset_at(segment + 1u), constants.line_length);
    return Bounds(min(offset_at(segment), end), end);
}

Part whole_segment(const uint segment, const Bounds bounds) {
    return Part(segment, elements_from(bounds.begin * INPUT_UNITS),
                Bounds(0u, bounds.end - bounds.begin), ONLY_SHARE, NONE);
}

// The last one that starts no later than `index`. The whole workgroup calls it together.
uint find_segment(const uint index) {
    uint first = 0u;
    uint left = live_segments();
    // For the first vote.
    barrier();
    [[dont_unroll]] while (left > 1u) {
        uint step = divide_up(left, THREADS);
        uint further = thread_index() * step < left ? thread_index() * step : 0u;
        uint best = workgroup_max(offset_at(first + further) <= index ? further : 0u);
        first += best;
        left = min(step, left - best);
    }
    return first;
}

// `segment` is the one that was found at its start.
Part part_of_chunk(const uint chunk, const uint segment) {
    uint start = chunk * chunk_length;
    Bounds bounds = live_segments() != 0u ? bounds_of_segment(segment) : Bounds(0u, 0u);
    bool is_long =
        bounds.end - bounds.begin > chunk_length && bounds.begin <= start && start < bounds.end;
    if (!is_long) {
        return no_part();
    }
    Part part = whole_segment(segment, bounds);
    part.cell = chunk;
    if (GATHERS) {
        // Equal shares, since one that is published before the first workgroup has wiped its place
        // is reduced twice.
        uint first = divide_up(bounds.begin, chunk_length);
        part.share = Share(chunk - first, divide_up(bounds.end, chunk_length) - first);
    } else {
        // This takes fewer registers. The first chunk also has what lies before its start.
        uint further = start - bounds.begin;
        part.bounds = Bounds(further < chunk_length ? 0u : further,
                             min(further + chunk_length, part.bounds.end));
    }
    return part;
}

// For the second dispatch.
void note_started_segment(const uint chunk, const Part part) {
    if (thread_index() == 0u) {
        scratch_words[started_segment_word(chunk)] = part.bounds.begin == 0u ? part.line : NONE;
    }
}

Part part_of_candidate(const uint candidate) {
    uint segment = candidate;
    if (is_second_dispatch() && candidate != NONE) {
        segment = scratch_words[started_segment_word(candidate)];
    }
    if (segment == NONE) {
        return no_part();
    }
    Bounds bounds = bounds_of_segment(segment);
    Part part = whole_segment(segment, bounds);
    if (is_second_dispatch()) {
        part.bounds = Bounds(candidate, divide_up(bounds.end, chunk_length));
    } else if (part.bounds.end > chunk_length) {
        return no_part();
    }
    return part;
}

// The whole workgroup calls it together.
void start_deferring() {
    barrier();
    if (thread_index() == 0u) {
        deferred_count = 0u;
    }
    barrier();
}

uint own_candidate(const Group group, const uint first, const uint end) {
    uint candidate = first + group.number;
    return group.rank != group.size && candidate < end ? candidate : NONE;
}

// NONE if a deferred candidate stays with its batch's own workgroup.
uint chunk_that_takes(const uint candidate, const Job job) {
    if (chunk_jobs() == 0u) {
        return NONE;
    }
    uint chunk = offset_at(candidate) / chunk_length;
    return offset_at(job.first_candidate) <= chunk * chunk_length ? chunk : NONE;
}

// Gives whether the part is too long for the group.
bool defer(const uint candidate, const Part part, const Group group, const Job job) {
    uint most = is_second_dispatch() ? MOST_OWN_PARTIALS : MOST_OWN_ELEMENTS;
    bool is_long = part.bounds.end - part.bounds.begin > group.size * most;
    if (is_long && group.rank == 0u) {
        if (chunk_that_takes(candidate, job) == job.chunk) {
            deferred[atomicAdd(deferred_count, 1u)] = candidate;
        }
    }
    return is_long;
}

#endif
