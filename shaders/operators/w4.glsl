// uvec4, ivec4 and vec4.

#define WORDS 4
#define INPUT_WORDS 4
#define Value uvec4

#include "lib/arithmetic.glsl"
#include "lib/vector_words.glsl"

Value identity() {
    return uvec4(scalar_identity());
}

Value combine(Value earlier, Value later) {
    return uvec4(combine_scalars(earlier.x, later.x), combine_scalars(earlier.y, later.y),
                 combine_scalars(earlier.z, later.z), combine_scalars(earlier.w, later.w));
}
