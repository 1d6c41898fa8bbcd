// What a compaction tests.
#ifndef UPSWEEP_OPS_COMPACT_PREDICATE_GLSL
#define UPSWEEP_OPS_COMPACT_PREDICATE_GLSL

#include "interface/compact.h"
#include "io/input.glsl"
#include "io/narrow.glsl"

const bool FINDS_KEYS = PREDICATE == Predicate_new_key;
// Each word passes or fails on its own, so the layers can load and test them.
const bool TESTS_WORDS = BOTH(TESTED_BYTES == 4u, !FINDS_KEYS);
const bool COMPARES_TWO_WORDS = BOTH(TESTED_BYTES == 8u, !FINDS_KEYS);
const uint TESTS_AT_ONCE = TESTS_WORDS ? 1u : 4u;

Sequence tested_words() {
    return Sequence(INPUT_START(0u) + constants.counted_before, 1u);
}

// `index` counts from the call's first element. A narrow unit lies in the low bits.
uint tested_word(const uint index, const uint word) {
    uint unit = offset_of(input_binding) + index * divide_up(TESTED_BYTES, 4u) + word;
    return LOAD_UNIT(input_words, unit, TESTED_BITS);
}

// Of (low, high) words: two whose order as unsigned numbers is that of the elements.
uvec2 comparable_words(const uint low, const uint high) {
    if (COMPARED == Scalar_unsigned_integer) {
        return uvec2(low, high);
    }
    // -0 comes out as +0 does.
    bool is_negative_float = COMPARED == Scalar_floating && int(high) < 0;
    return is_negative_float ? uvec2(0u - low, 0u - high - min(low, 1u))
                             : uvec2(low, high ^ 0x80000000u);
}

uint compare_two_words(const uint low, const uint high) {
    uvec2 element = comparable_words(low, high);
    uvec2 operand = comparable_words(constants.low_operand, constants.operand);
    uvec2 deciding =
        element.y == operand.y ? uvec2(element.x, operand.x) : uvec2(element.y, operand.y);
    bool operand_is_nan = is_nan(constants.operand | min(constants.low_operand, 1u));
    return uint(holds(int(deciding.x ^ 0x80000000u), int(deciding.y ^ 0x80000000u),
                      is_nan(high | min(low, 1u)) || operand_is_nan));
}

// Of an element or a flag of up to one word.
uint load_tested_unit(const uint unit) {
#ifdef CUSTOM_LOAD
    uint flag[1];
    custom_load(unit, flag);
    return flag[0];
#else
    return LOAD_UNIT(input_words, unit, TESTED_BITS);
#endif
}

// A float key's top word and the one below it, but the same for both zeros, and for all NaNs.
uvec2 canonical_float(uint top, const uint below) {
    uint magnitude = (top & 0x7FFFFFFFu) | min(below, 1u);
    top = magnitude == 0u ? 0u : top;
    return magnitude > constants.infinity ? uvec2(~0u) : uvec2(top, below);
}

// Of a key of one word.
uint canonical_key(const uint word) {
    return COMPARED == Scalar_floating ? canonical_float(word, 0u).x : word;
}

uvec2 float_key(const uint index) {
    return canonical_float(tested_word(index, TESTED_BYTES / 8u) << (32u - TESTED_BITS),
                           TESTED_BYTES == 8u ? tested_word(index, 0u) : 0u);
}

uint is_new_key(const uint index) {
    uint before = max(index, 1u) - 1u;
    if (COMPARED == Scalar_floating) {
        bool differs = float_key(index) != float_key(before);
        return uint(index == 0u || differs);
    }
    uint changed = (tested_word(index, 0u) ^ tested_word(before, 0u)) & constants.low_key_mask;
    if (TESTED_BYTES == 8u) {
        changed |= (tested_word(index, 1u) ^ tested_word(before, 1u)) & constants.high_key_mask;
    }
    return uint(index == 0u || changed != 0u);
}

// 1 if the element stays.
uint test_element(const uint index) {
    if (FINDS_KEYS) {
        return is_new_key(index);
    }
    if (COMPARES_TWO_WORDS) {
        return compare_two_words(tested_word(index, 0u), tested_word(index, 1u));
    }
    return lift(load_tested_unit(INPUT_START(0u) + index));
}

// A bit for each of the dispatch's elements at `first`, `first + step` and so on, below `end`.
uint test_several(const uint first, const uint step, const uint end) {
    uint mask = 0u;
    [[unroll]] for (uint i = 0u; i < TESTS_AT_ONCE; ++i) {
        uint index = constants.counted_before + min(first + i * step, end - 1u);
        uint passes = test_element(index);
        mask |= (first + i * step < end ? passes : 0u) << i;
    }
    return mask;
}

#endif
