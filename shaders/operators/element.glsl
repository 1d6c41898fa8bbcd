// The operator of this variant.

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
