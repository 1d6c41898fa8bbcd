// The operator that the module is compiled for. Each defines:
//
//   Value, WORDS                     what is combined, and its size
//   identity, combine
//   pack, unpack                     a Value as words
//   HAS_LIFT, lift                   if an input element is one word, from which a Value is made
//   HAS_STORED_FORM,
//   from_stored, to_stored           if a Value differs from what lies in the caller's buffers
//   HAS_FORMATS, from_word           if an element may be one unit of a Format, and its Value
//   HAS_ORDERS                       if it has reproducible and monotone sums
#ifndef UPSWEEP_OPERATORS_ELEMENT_GLSL
#define UPSWEEP_OPERATORS_ELEMENT_GLSL

#include "interface/operator.h"
#include "interface/workgroup.h"

#if defined(ELEMENT_W1)
#include "operators/w1.glsl"
#elif defined(ELEMENT_W2)
#include "operators/w2.glsl"
#elif defined(ELEMENT_W4)
#include "operators/w4.glsl"
#elif defined(ELEMENT_F64)
#include "operators/f64.glsl"
#elif defined(ELEMENT_AFFINE2D)
#include "operators/affine2d.glsl"
#elif defined(ELEMENT_KEEP)
#include "operators/keep.glsl"
#else
#include "custom.glsl"
#endif

#ifdef CUSTOM_FUNCTIONS
#include "custom.glsl"
#endif

#ifndef HAS_STORED_FORM
Value from_stored(const Value stored) {
    return stored;
}

Value to_stored(const Value value) {
    return value;
}
#endif

// Runs the statement for each word `i` of a Value. Compilers take a third longer over real
// loops.
#define FOR_WORD(number, statement) \
    {                               \
        const uint i = number;      \
        statement;                  \
    }
#define FOR_TWO_WORDS(first, statement) FOR_WORD(first, statement) FOR_WORD(first + 1u, statement)
#if WORDS == 1
#define FOR_EACH_WORD(statement) FOR_WORD(0u, statement)
#elif WORDS == 2
#define FOR_EACH_WORD(statement) FOR_TWO_WORDS(0u, statement)
#elif WORDS == 4
#define FOR_EACH_WORD(statement) FOR_TWO_WORDS(0u, statement) FOR_TWO_WORDS(2u, statement)
#elif WORDS == 6
#define FOR_EACH_WORD(statement) \
    FOR_TWO_WORDS(0u, statement) FOR_TWO_WORDS(2u, statement) FOR_TWO_WORDS(4u, statement)
#else
#define FOR_EACH_WORD(statement)                   \
    [[unroll]] for (uint i = 0u; i < WORDS; ++i) { \
        statement;                                 \
    }
#endif

#endif
