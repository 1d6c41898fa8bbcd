// f64.

#define WORDS 2
#define INPUT_WORDS 2
#define Value double

#include "lib/arithmetic.glsl"

Value identity() {
    return packDouble2x32(uvec2(0u, PICK_IDENTITY(0u, 0x3FF00000u, 0x7FF00000u, 0xFFF00000u)));
}

Value combine(Value earlier, Value later) {
    return APPLY_OPERATION(earlier, later);
}

Value unpack(uint words[WORDS]) {
    return packDouble2x32(uvec2(words[0], words[1]));
}

void pack(Value value, out uint words[WORDS]) {
    uvec2 halves = unpackDouble2x32(value);
    words[0] = halves.x;
    words[1] = halves.y;
}
