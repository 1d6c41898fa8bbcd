// A tensor's parts: each line's shares, as many as `chunks`, or in the second dispatch each line.
#ifndef UPSWEEP_OPS_REDUCE_LINES_OF_TENSOR_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_OF_TENSOR_GLSL

#include "io/count.glsl"
#include "ops/reduce_lines/groups.glsl"
#include "ops/reduce_lines/stored_partials.glsl"

Group tensor_group() {
    return group_of(wanted_group_size(),
                    STRIDED ? constants.group_shape >> group_columns_shift : 1u);
}

uint tensor_parts() {
    return result_lines() * (is_second_dispatch() ? 1u : constants.chunks);
}

Part part_of_tensor(const Group group, const uint task) {
    uint number = task * group.count + group.number;
    if (group.rank == group.size || number >= tensor_parts()) {
        return no_part();
    }
    uint chunk = number / result_lines();
    uint line = number - chunk * result_lines();
    if (is_second_dispatch()) {
        return Part(line, elements_of_line(line), Bounds(0u, constants.chunks), ONLY_SHARE, NONE);
    }
    return Part(line, elements_of_line(line), Bounds(0u, live_count(0u, result_length())),
                Share(chunk, constants.chunks),
                constants.chunks > 1u ? cell_of_chunk(line, chunk) : NONE);
}

#endif
