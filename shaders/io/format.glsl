// How elements lie in the caller's buffers, and how they become values and values become them.
#ifndef UPSWEEP_IO_FORMAT_GLSL
#define UPSWEEP_IO_FORMAT_GLSL

#include "operators/element.glsl"

#ifdef HAS_LIFT
#define INPUT_WORDS 1
#define FOR_EACH_INPUT_WORD(statement) FOR_WORD(0u, statement)
#else
#define INPUT_WORDS WORDS
#define FOR_EACH_INPUT_WORD(statement) FOR_EACH_WORD(statement)
#endif

#ifdef HAS_FORMATS
#include "io/conversion.glsl"
const bool CONVERTS_INPUT = INPUT_FORMAT != Format_value;
const uint INPUT_ITEM_BITS = INPUT_BITS;
#else
const bool CONVERTS_INPUT = false;
const uint INPUT_ITEM_BITS = 32u;
#endif

#if defined(HAS_FORMATS) && WORDS == 1
#define HAS_NARROW_OUTPUT
const uint OUTPUT_ITEM_BITS = OUTPUT_BITS;
#else
const uint OUTPUT_ITEM_BITS = 32u;
#endif

const bool NARROW_INPUT = INPUT_ITEM_BITS < 32u;
const bool NARROW_OUTPUT = OUTPUT_ITEM_BITS < 32u;
// In an element.
const uint INPUT_ITEMS = CONVERTS_INPUT ? 1u : uint(INPUT_WORDS);
const uint OUTPUT_ITEMS = uint(WORDS);

// A run has no more words than this many elements in the operator's own form.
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
    uint words[LONGEST_RUN * WORDS];
};

#define place_in_run(element) (REVERSE ? RUN_LENGTH - 1u - (element) : (element))

#ifdef HAS_LIFT
#define decode(words) lift(words[0])
#else
#define decode(words) admit(unpack(words))
#endif

Value element_of(InputRun run, const uint element) {
    uint place = place_in_run(element);
#ifdef HAS_FORMATS
    if (CONVERTS_INPUT) {
        uint word = widen(load_item_unmasked(run.words, place, INPUT_BITS));
        return from_word(word);
    }
#endif
    uint words[INPUT_WORDS];
    FOR_EACH_INPUT_WORD(words[i] = run.words[place * INPUT_WORDS + i])
    return decode(words);
}

// A run's elements are set in their order.
void set_element(inout OutputRun run, const uint element, Value value) {
    uint place = place_in_run(element);
#ifdef HAS_NARROW_OUTPUT
    if (NARROW_OUTPUT) {
        uint word = word_of_item(place, OUTPUT_BITS);
        uint earlier = shift_of_item(element, OUTPUT_BITS) == 0u ? 0u : run.words[word];
        run.words[word] = earlier | narrow(publish(value)) << shift_of_item(place, OUTPUT_BITS);
        return;
    }
#endif
    uint words[WORDS];
    pack(publish(value), words);
    FOR_EACH_WORD(run.words[place * WORDS + i] = words[i])
}

#endif
