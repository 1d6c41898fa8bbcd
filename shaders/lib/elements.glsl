// An operator, and the loads and stores of its elements.

#include "lib/config.glsl"

#include "lib/buffers.glsl"
#include "lib/constants.glsl"
#include "operators/element.glsl"

// An operator may adjust values as they enter and leave.
#ifndef HAS_CANONICAL_FORM
#define admit(value) (value)
#define publish(value) (value)
#endif

#include "lib/runs.glsl"
