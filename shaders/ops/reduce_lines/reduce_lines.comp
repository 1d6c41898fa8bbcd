#version 450
#extension GL_GOOGLE_include_directive : require

// Reduces the lines of a tensor, or segments. A workgroup's task gives each of its groups a part.

#include "ops/reduce_lines/gathered.glsl"
#include "ops/reduce_lines/of_segments.glsl"
#include "ops/reduce_lines/of_tensor.glsl"
#include "ops/reduce_lines/results.glsl"
#include "ops/reduce_lines/thread_partial.glsl"

void reduce_part(const Part part, const Group group) {
    Partial own;
    if (is_second_dispatch()) {
        own = reduce_own_partials(part, group);
    } else {
        own = reduce_own_elements(part, group);
    }
    Partial partial = merge_group(group, own);
    if (group.rank == 0u && part.line != NONE) {
        if (part.cell == NONE) {
            finish_line(part, partial);
        } else {
            store_partial(part.cell, partial);
        }
    }
}

// `found` is the segment at the chunk's start, in a chunk's first task, and else NONE.
void reduce_segments(Group group, const Job job, uint candidate, const uint found) {
    start_deferring();
    [[dont_unroll]] for (uint turn = 0u;; ++turn) {
        Part part = part_of_candidate(candidate);
        if (turn == 0u) {
            if (defer(candidate, part, group, job) || job.chunk != NONE) {
                part = no_part();
            }
            if (!GATHERS) {
                if (found != NONE) {
                    group = whole_group();
                    part = part_of_chunk(job.chunk, found);
                    note_started_segment(job.chunk, part);
                }
            }
        }
        reduce_part(part, group);
        barrier();
        if (turn == deferred_count) {
            break;
        }
        candidate = deferred[turn];
        group = whole_group();
    }
}

void reduce_all_segments() {
    start_votes();
    chunk_length = divide_up(constants.line_length, constants.chunks);
    uint gathered_at = NONE;
    if (GATHERS) {
        // Each chunk is then a workgroup's first job. In the loop, this would take more registers.
        if (gl_WorkGroupID.x < chunk_jobs()) {
            gathered_at = find_segment(gl_WorkGroupID.x * chunk_length);
            reduce_and_gather(part_of_chunk(gl_WorkGroupID.x, gathered_at));
        }
    }
    Group group = segment_group();
    uint in_batch = constants.tasks_in_batch * group.count;
    [[dont_unroll]] for (uint number = gl_WorkGroupID.x;; number += gl_NumWorkGroups.x) {
        Job job = Job(NONE, (number - chunk_jobs()) * in_batch);
        uint first = job.first_candidate;
        uint found = NONE;
        if (number < chunk_jobs()) {
            first = found = GATHERS ? gathered_at : find_segment(number * chunk_length);
            job = Job(number, found / in_batch * in_batch);
        } else if (first >= candidates()) {
            break;
        }
        uint end = min(job.first_candidate + in_batch, candidates());
        // A chunk has a task even if there is no segment.
        // clang-format off
        [[dont_unroll]] do {
            reduce_segments(group, job, own_candidate(group, first, end), found);
            found = NONE;
            first += group.count;
        } while (first < end);
        // clang-format on
    }
}

void gather_row() {
    Part part = part_of_tensor(whole_group(), gl_WorkGroupID.x);
    // Unlike stored partials, those of a row lie side by side.
    part.cell = part.line * constants.chunks + part.share.number;
    reduce_and_gather(part);
}

void main() {
    if (BY_SEGMENTS) {
        reduce_all_segments();
    } else if (GATHERS) {
        start_votes();
        gather_row();
    } else {
        Group group = tensor_group();
        [[dont_unroll]] for (uint task = gl_WorkGroupID.x; task * group.count < tensor_parts();
                             task += gl_NumWorkGroups.x) {
            reduce_part(part_of_tensor(group, task), group);
        }
    }
}
