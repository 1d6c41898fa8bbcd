// Counts the elements that a compaction keeps.
#ifndef UPSWEEP_OPERATORS_KEEP_GLSL
#define UPSWEEP_OPERATORS_KEEP_GLSL

#define WORDS 1
#define Value uint

Value identity() {
    return 0u;
}

Value combine(const Value earlier, const Value later) {
    return earlier + later;
}

#define unpack(words) (words[0])
#define pack(value, words) (words[0] = (value))

#define HAS_LIFT

// 1 if the word passes the test. The compaction defines it, since the operand is its constant.
Value lift(uint word);

#endif
