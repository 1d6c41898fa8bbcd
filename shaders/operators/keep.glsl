// Counts the elements that a compaction keeps. The codes follow `upsweep::Keep`.

#include "lib/scalar_word.glsl"

const uint KEEP_FLAGGED = 0u;
const uint KEEP_EQUAL = 1u;
const uint KEEP_NOT_EQUAL = 2u;
const uint KEEP_LESS = 3u;

Value identity() {
    return 0u;
}

Value combine(Value earlier, Value later) {
    return earlier + later;
}

// Floats are compared by their bits, since drivers differ on NaNs and denormals.
int comparable(uint word) {
    if (SCALAR == SCALAR_FLOAT) {
        int magnitude = int(word & 0x7FFFFFFFu);
        return int(word) < 0 ? -magnitude : magnitude;
    }
    return int(SCALAR == SCALAR_UNSIGNED ? word ^ 0x80000000u : word);
}

bool is_nan(uint word) {
    return SCALAR == SCALAR_FLOAT && (word & 0x7FFFFFFFu) > 0x7F800000u;
}

#define HAS_LIFT

Value lift(uint word) {
    if (OPERATION == KEEP_FLAGGED) {
        return min(word, 1u);
    }
    int element = comparable(word);
    int operand = comparable(tail_word(0u));
    bool holds = OPERATION == KEEP_EQUAL       ? element == operand
                 : OPERATION == KEEP_NOT_EQUAL ? element != operand
                 : OPERATION == KEEP_LESS      ? element < operand
                                               : element >= operand;
    return uint(is_nan(word) || is_nan(tail_word(0u)) ? OPERATION == KEEP_NOT_EQUAL : holds);
}
