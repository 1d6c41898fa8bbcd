// u64 and i64 as (low, high) words, which needs no device feature.

#define WORDS 2
#define INPUT_WORDS 2
#define Value uvec2

#include "lib/arithmetic.glsl"
#include "lib/vector_words.glsl"

Value identity() {
    return uvec2(PICK_IDENTITY(0u, 1u, 0xFFFFFFFFu, 0u),
                 OPERATION >= OP_MIN ? scalar_identity() : 0u);
}

Value combine(Value earlier, Value later) {
    if (OPERATION == OP_ADD) {
        uint carry;
        uint low = uaddCarry(earlier.x, later.x, carry);
        return uvec2(low, earlier.y + later.y + carry);
    }
    if (OPERATION == OP_MUL) {
        uint high;
        uint low;
        umulExtended(earlier.x, later.x, high, low);
        return uvec2(low, high + earlier.x * later.y + earlier.y * later.x);
    }
    uint bias = SCALAR == SCALAR_SIGNED ? 0x80000000u : 0u;
    bool earlier_is_less =
        earlier.y == later.y ? earlier.x < later.x : (earlier.y ^ bias) < (later.y ^ bias);
    return earlier_is_less == (OPERATION == OP_MIN) ? earlier : later;
}
