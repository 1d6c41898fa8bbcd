// Counts the elements that a compaction keeps.
#ifndef UPSWEEP_OPERATORS_KEEP_GLSL
#define UPSWEEP_OPERATORS_KEEP_GLSL

#include "interface/compact.h"
#include "interface/format.h"

#define WORDS 1
#define Value uint

Value identity() {
    return 0u;
}

Value combine(const Value earlier, const Value later) {
    return earlier + later;
}

Value unpack(const uint words[WORDS]) {
    return words[0];
}

void pack(const Value value, out uint words[WORDS]) {
    words[0] = value;
}

#define HAS_LIFT

const uint TESTED_BITS = TESTED_BYTES < 4u ? 8u * TESTED_BYTES : 32u;

// Of a unit that has been moved to the top of its word. Floats are compared by their bits, since
// drivers differ on NaNs and denormals.
int comparable(const uint word) {
    if (COMPARED == Scalar_floating) {
        int magnitude = int(word & 0x7FFFFFFFu);
        return int(word) < 0 ? -magnitude : magnitude;
    }
    if (INPUT_FORMAT == Format_flag) {
        return int(min(word, 1u));
    }
    return int(COMPARED == Scalar_unsigned_integer ? word ^ 0x80000000u : word);
}

bool is_nan(const uint word) {
    return COMPARED == Scalar_floating && (word & 0x7FFFFFFFu) > constants.infinity;
}

bool holds(const int element, const int operand, const bool has_nan) {
    bool of_numbers = PREDICATE == Predicate_equal           ? element == operand
                      : PREDICATE == Predicate_not_equal     ? element != operand
                      : PREDICATE == Predicate_less          ? element < operand
                      : PREDICATE == Predicate_greater_equal ? element >= operand
                      : PREDICATE == Predicate_greater       ? element > operand
                                                             : element <= operand;
    return has_nan ? PREDICATE == Predicate_not_equal : of_numbers;
}

// 1 if the word passes the test.
Value lift(uint word) {
    if (PREDICATE == Predicate_flag) {
        return min(word, 1u);
    }
    word <<= 32u - TESTED_BITS;
    bool operand_is_nan = is_nan(constants.operand);
    return uint(
        holds(comparable(word), comparable(constants.operand), is_nan(word) || operand_is_nan));
}

#endif
