// The operator that the module is compiled for. Each defines:
//
//   Value, WORDS          what is combined, and its size
//   identity, combine
//   pack, unpack          a Value as words
//   HAS_LIFT, lift        if an input element is one word, from which a Value is made
//   HAS_STORED_FORM,
//   admit, publish        if a Value differs from what lies in the caller's buffers
#ifndef UPSWEEP_OPERATORS_ELEMENT_GLSL
#define UPSWEEP_OPERATORS_ELEMENT_GLSL

#include "interface/parameters.glsl"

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
#include "custom_operator.glsl"
#endif

#ifndef HAS_STORED_FORM
#define admit(value) (value)
#define publish(value) (value)
#endif

#endif
