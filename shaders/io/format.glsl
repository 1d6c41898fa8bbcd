// How elements lie in the caller's buffers, and how they become values and values become them.
#ifndef UPSWEEP_IO_FORMAT_GLSL
#define UPSWEEP_IO_FORMAT_GLSL

#include "operators/element.glsl"

#ifdef HAS_LIFT
#define INPUT_WORDS 1
#else
#define INPUT_WORDS WORDS
#endif
#define OUTPUT_WORDS WORDS

// RUN_LENGTH is at most this.
#if WORDS <= 2
#define LONGEST_RUN 4
#elif WORDS <= 6
#define LONGEST_RUN 2
#else
#define LONGEST_RUN 1
#endif

// Runs as they lie in memory, so a reversed one has its first element last.
struct InputRun {
    uint words[LONGEST_RUN * INPUT_WORDS];
};
struct OutputRun {
    uint words[LONGEST_RUN * OUTPUT_WORDS];
};

#define place_in_run(element) (REVERSE ? RUN_LENGTH - 1u - (element) : (element))

Value decode(uint words[INPUT_WORDS]) {
#ifdef HAS_LIFT
    return lift(words[0]);
#else
    return admit(unpack(words));
#endif
}

void encode(Value value, out uint words[OUTPUT_WORDS]) {
    pack(publish(value), words);
}

Value element_of(InputRun run, uint element) {
    uint words[INPUT_WORDS];
    [[unroll]] for (uint i = 0u; i < INPUT_WORDS; ++i) {
        words[i] = run.words[place_in_run(element) * INPUT_WORDS + i];
    }
    return decode(words);
}

void set_element(inout OutputRun run, uint element, Value value) {
    uint words[OUTPUT_WORDS];
    encode(value, words);
    [[unroll]] for (uint i = 0u; i < OUTPUT_WORDS; ++i) {
        run.words[place_in_run(element) * OUTPUT_WORDS + i] = words[i];
    }
}

#endif
