// What a compaction tests, and what it moves.
#ifndef UPSWEEP_OPS_COMPACT_PREDICATE_GLSL
#define UPSWEEP_OPS_COMPACT_PREDICATE_GLSL

#include "interface/compact.h"
#include "io/input.glsl"

WORD_VIEW(readonly, elements);
WORD_VIEW(writeonly, output);

#define tested_words() Sequence(offset_of(input_role), 1u)

// Floats are compared by their bits, since drivers differ on NaNs and denormals.
int comparable(uint word) {
    if (COMPARED == Scalar_floating) {
        int magnitude = int(word & 0x7FFFFFFFu);
        return int(word) < 0 ? -magnitude : magnitude;
    }
    return int(COMPARED == Scalar_unsigned_integer ? word ^ 0x80000000u : word);
}

#define is_nan(word) (COMPARED == Scalar_floating && ((word)&0x7FFFFFFFu) > 0x7F800000u)

Value lift(uint word) {
    if (PREDICATE == Predicate_flag) {
        return min(word, 1u);
    }
    int element = comparable(word);
    int operand = comparable(constants.operand);
    bool holds = PREDICATE == Predicate_equal       ? element == operand
                 : PREDICATE == Predicate_not_equal ? element != operand
                 : PREDICATE == Predicate_less      ? element < operand
                                                    : element >= operand;
    return uint(is_nan(word) || is_nan(constants.operand) ? PREDICATE == Predicate_not_equal
                                                          : holds);
}

#define element_word(index, word) \
    elements_words[offset_of(elements_role) + (index)*ELEMENT_WORDS + (word)]

// A thread's part in compacting a tile.
struct Kept {
    // A bit for each of its elements.
    uint mask;
    // The whole tile's.
    uint count;
    // Those of earlier subgroups, or else of earlier threads.
    uint earlier;
};

#endif
