#version 450
#extension GL_GOOGLE_include_directive : require

// Reduces the lines of a tensor, or segments. A workgroup's task gives each of its crews a part.

#include "ops/reduce_lines/of_segments.glsl"
#include "ops/reduce_lines/of_tensor.glsl"
#include "ops/reduce_lines/results.glsl"
#include "ops/reduce_lines/share.glsl"

void reduce_part(const Part part, const Crew crew) {
    Tally own;
    if (has_duty(takes_partials)) {
        own = share_of_partials(part, crew);
    } else {
        own = share_of_elements(part, crew);
    }
    Tally tally = merge_crew(crew, own);
    if (crew.member == 0u && part.line != NONE) {
        if (part.entry == NONE) {
            finish_line(part, tally);
        } else {
            store_entry(part.entry, tally);
        }
    }
}

void reduce_segments(Crew crew, const uint task) {
    start_deferring();
    uint candidate = own_candidate(crew, task);
    [[dont_unroll]] for (uint turn = 0u;; ++turn) {
        Part part;
        if (task < chunk_tasks()) {
            crew = whole_crew();
            part = part_of_chunk(task);
        } else {
            part = part_of_candidate(candidate);
            if (turn == 0u && defer(candidate, part, crew)) {
                part = no_part();
            }
        }
        reduce_part(part, crew);
        barrier();
        if (turn == deferred_count) {
            break;
        }
        candidate = deferred[turn];
        crew = whole_crew();
    }
}

void main() {
    if (BY_SEGMENTS) {
        start_votes();
        Crew crew = segment_crew();
        uint tasks = chunk_tasks() + divide_up(candidates(), crew.count);
        [[dont_unroll]] for (uint task = gl_WorkGroupID.x; task < tasks;
                             task += gl_NumWorkGroups.x) {
            reduce_segments(crew, task);
        }
    } else {
        Crew crew = tensor_crew();
        [[dont_unroll]] for (uint task = gl_WorkGroupID.x; task * crew.count < tensor_parts();
                             task += gl_NumWorkGroups.x) {
            reduce_part(part_of_tensor(crew, task), crew);
        }
    }
}
