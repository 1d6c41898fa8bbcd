// Loads and stores of runs: RUN consecutive elements, which fill whole quads where they can.
//
// Indices follow the scan's direction. The data is `count` lines of `line_length()` elements, which
// is 1 unless the axis is strided.

#if WORDS <= 3
#define MAX_RUN 4
#elif WORDS <= 6
#define MAX_RUN 2
#else
#define MAX_RUN 1
#endif

uint count;
// This thread's place in a line. One past the line's end loads identities and stores nothing.
uint place_in_line;

// Both are in memory order.
struct InputRun {
    uint words[MAX_RUN * INPUT_WORDS];
};
struct OutputRun {
    Value values[MAX_RUN];
};

uint line_length() {
    return STRIDED ? constants.inner : 1u;
}

bool in_line() {
    return !STRIDED || place_in_line < constants.inner;
}

bool exists(uint index) {
    return index < count && in_line();
}

uint position_of(uint index) {
    uint forward = STRIDED ? index * constants.inner + place_in_line : index;
    return REVERSE ? count * line_length() - 1u - forward : forward;
}

uint in_memory_order(uint element) {
    return REVERSE ? RUN - 1u - element : element;
}

// Whether all runs below `end` are complete and can move as quads.
bool moves_as_quads(uint end, uint element_words, uint alignment_flag) {
    return VECTORS != 0 && !STRIDED && RUN * element_words % 4u == 0u && end <= count &&
           has_flag(alignment_flag);
}

InputRun load_run_as_quads(uint first) {
    uint start = constants.input_offset + position_of(first + in_memory_order(0u)) * INPUT_WORDS;
    InputRun run;
    [[unroll]] for (uint q = 0u; q < RUN * INPUT_WORDS / 4u; ++q) {
        uvec4 quad = LOAD_QUAD(input, start + 4u * q);
        [[unroll]] for (uint i = 0u; i < 4u; ++i) {
            run.words[4u * q + i] = quad[i];
        }
    }
    return run;
}

InputRun load_run_as_words(uint first) {
    uint padding[WORDS];
    pack(identity(), padding);
    InputRun run;
    [[unroll]] for (uint e = 0u; e < RUN; ++e) {
        uint start = constants.input_offset + position_of(first + e) * INPUT_WORDS;
        [[unroll]] for (uint i = 0u; i < INPUT_WORDS; ++i) {
            run.words[in_memory_order(e) * INPUT_WORDS + i] = padding[i];
        }
        if (exists(first + e)) {
            [[unroll]] for (uint i = 0u; i < INPUT_WORDS; ++i) {
                run.words[in_memory_order(e) * INPUT_WORDS + i] = input_words[start + i];
            }
        }
    }
    return run;
}

Value element_of(InputRun run, uint first, uint element) {
#ifdef HAS_LIFT
    Value value = identity();
    if (exists(first + element)) {
        value = lift(run.words[in_memory_order(element)]);
    }
    return value;
#else
    uint words[WORDS];
    [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
        words[i] = run.words[in_memory_order(element) * WORDS + i];
    }
    return admit(unpack(words));
#endif
}

void store_run_as_quads(uint first, OutputRun run) {
    uint run_words[MAX_RUN * WORDS];
    [[unroll]] for (uint e = 0u; e < RUN; ++e) {
        uint words[WORDS];
        pack(publish(run.values[e]), words);
        [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
            run_words[e * WORDS + i] = words[i];
        }
    }
    uint start = constants.output_offset + position_of(first + in_memory_order(0u)) * WORDS;
    [[unroll]] for (uint q = 0u; q < RUN * WORDS / 4u; ++q) {
        store_output_quad(start + 4u * q, uvec4(run_words[4u * q], run_words[4u * q + 1u],
                                                run_words[4u * q + 2u], run_words[4u * q + 3u]));
    }
}

void store_run_as_words(uint first, OutputRun run) {
    [[unroll]] for (uint e = 0u; e < RUN; ++e) {
        if (exists(first + e)) {
            uint words[WORDS];
            pack(publish(run.values[in_memory_order(e)]), words);
            uint start = constants.output_offset + position_of(first + e) * WORDS;
            [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
                output_words[start + i] = words[i];
            }
        }
    }
}
