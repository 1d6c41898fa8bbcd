// A tensor's parts: each chunk of each line, or in the second dispatch each line.
#ifndef UPSWEEP_OPS_REDUCE_LINES_OF_TENSOR_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_OF_TENSOR_GLSL

#include "io/count.glsl"
#include "ops/reduce_lines/crew.glsl"
#include "ops/reduce_lines/entries.glsl"

#define tensor_crew() \
    crew_of(wanted_crew_size(), STRIDED ? constants.crews >> crew_columns_shift : 1u)
#define tensor_parts() (result_lines() * (has_duty(takes_partials) ? 1u : constants.chunks))

Part part_of_tensor(const Crew crew, const uint task) {
    uint number = task * crew.count + crew.number;
    if (crew.member == crew.size || number >= tensor_parts()) {
        return no_part();
    }
    uint chunk = number / result_lines();
    uint line = number - chunk * result_lines();
    Part part =
        Part(line, elements_of_line(line), result_length(), Bounds(0u, constants.chunks), NONE);
    if (!has_duty(takes_partials)) {
        uint end = live_count(offset_of(count_role), 0u, result_length());
        uint each = divide_up(end, constants.chunks * RUN_LENGTH) * RUN_LENGTH;
        part.bounds = Bounds(min(chunk * each, end), min((chunk + 1u) * each, end));
        part.entry = constants.chunks > 1u ? entry_of_chunk(line, chunk) : NONE;
    }
    return part;
}

#endif
