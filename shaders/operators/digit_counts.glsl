// A digit's keys in one tile and in the whole input, which a sort sums over the digits together.

#define WORDS 2
#define Value uvec2

#include "lib/vector_words.glsl"

Value identity() {
    return uvec2(0u);
}

Value combine(Value earlier, Value later) {
    return earlier + later;
}
