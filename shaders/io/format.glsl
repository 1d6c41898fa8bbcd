// How elements lie in the caller's buffers, and how they become values and values become them.
#ifndef UPSWEEP_IO_FORMAT_GLSL
#define UPSWEEP_IO_FORMAT_GLSL

#include "interface/layout.h"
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
const uint INPUT_UNIT_BITS = INPUT_BITS;
#else
const bool CONVERTS_INPUT = false;
const uint INPUT_UNIT_BITS = 32u;
#endif

#if defined(HAS_FORMATS) && WORDS == 1
#define HAS_NARROW_OUTPUT
const uint OUTPUT_UNIT_BITS = OUTPUT_BITS;
#else
const uint OUTPUT_UNIT_BITS = 32u;
#endif

const bool NARROW_INPUT = INPUT_UNIT_BITS < 32u;
const bool NARROW_OUTPUT = OUTPUT_UNIT_BITS < 32u;
// In an element, once it is loaded.
const uint LOADED_UNITS = CONVERTS_INPUT ? 1u : uint(INPUT_WORDS);
// From one element's address to the next. The host's own `load` takes an index.
#ifdef CUSTOM_LOAD
const uint INPUT_UNITS = 1u;
#else
#define INPUT_UNITS LOADED_UNITS
#endif
const uint OUTPUT_UNITS = uint(WORDS);

// A vector has no more words than this many elements in the operator's own form.
#if WORDS <= 2
#define MAX_VECTOR_LENGTH 4
#elif WORDS <= 6
#define MAX_VECTOR_LENGTH 2
#else
#define MAX_VECTOR_LENGTH 1
#endif

// Vectors as they lie in memory, so a reversed one has its first element last.
struct InputVector {
    uint words[MAX_VECTOR_LENGTH * INPUT_WORDS];
};
struct OutputVector {
    uint words[MAX_VECTOR_LENGTH * WORDS];
};

#define PLACE_IN_VECTOR(element) (REVERSE ? VECTOR_LENGTH - 1u - (element) : (element))

Value decode(uint words[INPUT_WORDS]) {
#ifdef HAS_LIFT
    return lift(words[0]);
#else
    return from_stored(unpack(words));
#endif
}

Value element_of(InputVector vector, const uint element) {
    uint place = PLACE_IN_VECTOR(element);
#ifdef HAS_FORMATS
    if (CONVERTS_INPUT) {
        return from_word(widen(LOAD_UNIT_UNMASKED(vector.words, place, INPUT_BITS)));
    }
#endif
    uint words[INPUT_WORDS];
    FOR_EACH_INPUT_WORD(words[i] = vector.words[place * INPUT_WORDS + i])
    return decode(words);
}

// A vector's elements are set in their order.
void set_element(inout OutputVector vector, const uint element, Value value) {
    uint place = PLACE_IN_VECTOR(element);
#ifdef HAS_NARROW_OUTPUT
    if (NARROW_OUTPUT) {
        uint word = WORD_OF_UNIT(place, OUTPUT_BITS);
        uint earlier = SHIFT_OF_UNIT(element, OUTPUT_BITS) == 0u ? 0u : vector.words[word];
        vector.words[word] = earlier | narrow(to_stored(value))
                                           << SHIFT_OF_UNIT(place, OUTPUT_BITS);
        return;
    }
#endif
    uint words[WORDS];
    pack(to_stored(value), words);
    FOR_EACH_WORD(vector.words[place * WORDS + i] = words[i])
}

#endif
