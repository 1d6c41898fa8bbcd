// What becomes of a line's partial.
#ifndef UPSWEEP_OPS_REDUCE_LINES_RESULTS_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_RESULTS_GLSL

#include "io/carry.glsl"
#include "io/output.glsl"
#include "ops/reduce_lines/stored_partials.glsl"

WORD_VIEW(writeonly, chosen_indices);

uint dense_place(const uint line) {
    return start_of_line(line, constants.dense_inner, constants.dense_outer);
}

// Lines are numbered as they lie in the input.
uint number_in_results(const uint line) {
    if (EITHER(!STRIDED, JOINS_LINES)) {
        return line;
    }
    uint outer = line / constants.inner_lines;
    return reverse_digits(outer, radices().y) * constants.inner_lines +
           reverse_digits(line - outer * constants.inner_lines, radices().x);
}

// A dispatch numbers its own elements from 0, in the order of their indices in the call.
uint index_in_call(const uint index) {
#ifdef HAS_MERITS
    uint further = index;
    if (JOINS_LINES) {
        uint line = index / constants.line_length;
        further = start_of_line(line, constants.index_inner, constants.index_outer) +
                  (index - line * constants.line_length) * constants.index_step;
    }
    return index == NO_INDEX ? NO_INDEX : constants.first_index + further;
#else
    return NO_INDEX;
#endif
}

Partial start_of_partial(const uint line) {
    if (!BY_SEGMENTS) {
        if (has_duty(starts_from_carries)) {
            return load_partial(line);
        }
    }
    if (GIVES_INDICES) {
        return empty_partial();
    }
    uint words[WORDS];
    FOR_EACH_WORD(words[i] = constants.initial[i])
    uint from = has_duty(starts_from_constants) ? InitialFrom_constants : InitialFrom_identity;
    if (!BY_SEGMENTS) {
        from = has_duty(starts_from_range) ? InitialFrom_range : from;
        from = has_duty(starts_from_output) ? InitialFrom_total : from;
    }
    return Partial(load_initial(from, dense_place(line) * WORDS, words), NO_INDEX);
}

// Offsets that descend can give a segment the index of another, or any that the scratch held.
bool names_an_element(const Part part, const uint index) {
    uint before = (part.elements.start - offset_of(input_binding)) / INPUT_UNITS;
    return BY_SEGMENTS ? index < constants.line_length - before : index != NO_INDEX;
}

// Every bit stays, also of a NaN.
void store_chosen(const Part part, const uint index, const uint target) {
#ifdef HAS_MERITS
    if (names_an_element(part, index)) {
        uint source = skip_to(part.elements, index).start;
#if defined(HAS_NARROW_OUTPUT) && !defined(CUSTOM_LOAD)
        store_unit(target, LOAD_UNIT(input_words, source, OUTPUT_BITS));
#else
        LOAD_WORDS(output_words, target, source)
#endif
    }
#endif
}

void finish_line(const Part part, Partial partial) {
    uint line = number_in_results(part.line);
    uint own_best = partial.index;
    uint own_index = GIVES_INDICES ? index_in_call(own_best) : NO_INDEX;
    partial = merge(start_of_partial(line), Partial(partial.value, own_index));
    if (has_duty(leaves_carries)) {
        store_partial(line, partial);
    }
    uint place = start_of_line(line, constants.output_inner, constants.output_outer);
    Sequence target = Sequence(offset_of(output_binding) + place, 0u);
    if (!GIVES_INDICES) {
        store_element(target, 0u, partial.value);
        return;
    }
    // An element that an earlier dispatch chose has been stored already.
    if (has_duty(stores_output) && partial.index == own_index) {
        store_chosen(part, own_best, target.start);
    }
    if (has_duty(stores_indices)) {
        chosen_indices_words[offset_of(chosen_indices_binding) + dense_place(line)] = partial.index;
    }
}

#endif
