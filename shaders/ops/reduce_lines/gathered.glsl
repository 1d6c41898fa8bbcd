// How whole workgroups share a line within one dispatch. The first gathers the others' partials.
#ifndef UPSWEEP_OPS_REDUCE_LINES_GATHERED_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_GATHERED_GLSL

#include "ops/reduce_lines/results.glsl"
#include "ops/reduce_lines/thread_partial.glsl"
#include "prefix/gathering.glsl"

// An index travels as a note, of which the greatest means none.
Partial gathered_partial() {
    uint note = note_in(gathering.watched);
    if (GIVES_INDICES && note == GREATEST_NOTE) {
        return empty_partial();
    }
    return Partial(value_in(gathering.watched), note);
}

// The cells of a line's shares follow each other. Workgroups past the first THREADS get no share.
void reduce_and_gather(Part part) {
    part.share.count = min(part.share.count, THREADS);
    if (part.line == NONE || part.share.number >= part.share.count) {
        return;
    }
    start_gathering(part.cell - part.share.number, part.share.count, part.share.number);
    [[dont_unroll]] while (part.share.number != NO_SHARE) {
        Partial partial = merge_group(whole_group(), reduce_own_elements(part, whole_group()));
        part.share.number =
            hand_in(part.share.number, partial.value, partial.index & GREATEST_NOTE);
    }
    if (gathering.is_first_workgroup) {
        Partial partial = merge_group(whole_group(), gathered_partial());
        if (thread_index() == 0u) {
            finish_line(part, partial);
        }
    }
}

#endif
