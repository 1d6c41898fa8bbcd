#version 450
#extension GL_GOOGLE_include_directive : require

// One thread writes an indirect dispatch's arguments. Its rows are as few as can be, and then as
// short, so fewer workgroups than rows are surplus.

#include "interface/dispatch_size.h"
#include "interface/workgroup.h"
#include "io/count.glsl"

WORD_VIEW(writeonly, output);

// `divide_up` overflows near 2^32.
uint parts_of(const uint whole, const uint part) {
    return whole == 0u ? 0u : (whole - 1u) / part + 1u;
}

void main() {
    uint items = live_count(0u, constants.count);
    uint workgroups = parts_of(items, constants.items_per_workgroup);
    uint rows = max(parts_of(workgroups, constants.max_workgroups), 1u);
    output_words[offset_of(output_binding)] = parts_of(workgroups, rows);
    output_words[offset_of(output_binding) + 1u] = rows;
    output_words[offset_of(output_binding) + 2u] = 1u;
}
