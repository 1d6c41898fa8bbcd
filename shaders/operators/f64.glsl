// f64, held as its bits.

#define WORDS 2
#define INPUT_WORDS 2
#define Value uvec2

#include "lib/arithmetic.glsl"
#include "lib/vector_words.glsl"

Value identity() {
    return uvec2(0u, PICK_IDENTITY(0u, 0x3FF00000u, 0x7FF00000u, 0xFFF00000u));
}

Value combine(Value earlier, Value later) {
    return unpackDouble2x32(APPLY_OPERATION(packDouble2x32(earlier), packDouble2x32(later)));
}
