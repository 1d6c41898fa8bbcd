// The reduction of many lines or segments. Long ones are cut into chunks, whose partial results
// pass through the scratch.
#ifndef UPSWEEP_INTERFACE_REDUCE_LINES_H
#define UPSWEEP_INTERFACE_REDUCE_LINES_H

#include "interface/carries.h"
#include "interface/workgroup.h"
#ifndef __cplusplus
#include "operators/element.glsl"
#endif

UPSWEEP_BINDING(segment_offsets_binding, 6u)
UPSWEEP_BINDING(chosen_indices_binding, 7u)

// What gets a result.
UPSWEEP_ENUM(ResultFor)
UPSWEEP_CASE(ResultFor, line, 0u)
// One after the other.
UPSWEEP_CASE(ResultFor, all_lines, 1u)
UPSWEEP_CASE(ResultFor, segment, 2u)
UPSWEEP_END

UPSWEEP_PARAMETERS(ReduceLinesParameters)
UPSWEEP_CHOICE_PARAMETER(UPSWEEP_OWN, result_for, RESULT_FOR, ResultFor)
// It is argmin or argmax.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 1, gives_indices, GIVES_INDICES)
// Of a partial result in the scratch.
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 2, partial_words, PARTIAL_WORDS, 1u)
// A line's first workgroup gathers the partials of the others, so no second dispatch takes them.
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 3, gathers, GATHERS)
UPSWEEP_END

// What a dispatch does, as bits. With no start, its lines start from the identity.
UPSWEEP_NUMBER(starts_from_constants, 1u)
UPSWEEP_NUMBER(starts_from_range, 2u)
UPSWEEP_NUMBER(starts_from_carries, 4u)
UPSWEEP_NUMBER(takes_partials, 8u)
UPSWEEP_NUMBER(leaves_carries, 16u)
UPSWEEP_NUMBER(stores_output, 32u)
UPSWEEP_NUMBER(stores_indices, 64u)
// From a range that the output replaces. The total's binding is one more name for the output.
UPSWEEP_NUMBER(starts_from_output, 128u)

UPSWEEP_NUMBER(group_columns_shift, 16u)
// The widest initial value that leaves room for radices.
#define UPSWEEP_REDUCE_RADIX_WORDS 14

// A segment counts as a line, whose length is at most that of the input.
UPSWEEP_CONSTANTS(ReduceLinesConstants)
UPSWEEP_FIELD(duties)
// The shape of the thread groups: each one's threads, and at `group_columns_shift` how many groups
// have their threads interleaved.
UPSWEEP_FIELD(group_shape)
// With a GPU count, the most that the length or the segments can be.
UPSWEEP_FIELD(line_length)
UPSWEEP_FIELD(lines)
// Of each line, or of the whole input if it has segments.
UPSWEEP_FIELD(chunks)
// The consecutive tasks that a workgroup takes, in a reduction of segments.
UPSWEEP_FIELD(tasks_in_batch)
// A tensor's lines are numbered along an inner axis of this extent, and then along an outer one.
UPSWEEP_FIELD(inner_lines)
// The stride of the input along a line, and those of three arrays along those two axes. The dense
// ones count elements of the initial values or of the indices.
UPSWEEP_FIELD(input_step)
UPSWEEP_FIELD(input_inner)
UPSWEEP_FIELD(input_outer)
UPSWEEP_FIELD(output_inner)
UPSWEEP_FIELD(output_outer)
UPSWEEP_FIELD(dense_inner)
UPSWEEP_FIELD(dense_outer)
UPSWEEP_INITIAL_FIELD(16)
#if UPSWEEP_VALUE_FITS(UPSWEEP_REDUCE_RADIX_WORDS)
// Of the two innermost axes along which lines are numbered, or the elements of joined lines; see
// io/view.glsl.
UPSWEEP_ARRAY_FIELD(radices, 2)
#endif
#if UPSWEEP_VALUE_FITS(2)
// The index that argmin and argmax give for the first element, and its strides in joined lines.
UPSWEEP_FIELD(first_index)
UPSWEEP_FIELD(index_step)
UPSWEEP_FIELD(index_inner)
UPSWEEP_FIELD(index_outer)
#endif
UPSWEEP_END_CONSTANTS

#endif
