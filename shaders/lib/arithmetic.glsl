// The built-in operations on 32-bit scalars, held as their bits. The codes follow `upsweep::Op`.

const uint OP_ADD = 0u;
const uint OP_MUL = 1u;
const uint OP_MIN = 2u;
const uint OP_MAX = 3u;

#define APPLY_OPERATION(a, b)          \
    (OPERATION == OP_ADD   ? (a) + (b) \
     : OPERATION == OP_MUL ? (a) * (b) \
     : OPERATION == OP_MIN ? min(a, b) \
                           : max(a, b))

// The identity of the operation, given those of all four.
#define PICK_IDENTITY(add, mul, lesser, greater) \
    (OPERATION == OP_ADD   ? (add)               \
     : OPERATION == OP_MUL ? (mul)               \
     : OPERATION == OP_MIN ? (lesser)            \
                           : (greater))

uint scalar_identity() {
    if (SCALAR == SCALAR_FLOAT) {
        return PICK_IDENTITY(0u, 0x3F800000u, 0x7F800000u, 0xFF800000u);
    }
    return SCALAR == SCALAR_SIGNED ? PICK_IDENTITY(0u, 1u, 0x7FFFFFFFu, 0x80000000u)
                                   : PICK_IDENTITY(0u, 1u, 0xFFFFFFFFu, 0u);
}

uint combine_scalars(uint earlier, uint later) {
    if (SCALAR == SCALAR_FLOAT) {
        return floatBitsToUint(APPLY_OPERATION(uintBitsToFloat(earlier), uintBitsToFloat(later)));
    }
    if (SCALAR == SCALAR_SIGNED && OPERATION >= OP_MIN) {
        return uint(APPLY_OPERATION(int(earlier), int(later)));
    }
    return APPLY_OPERATION(earlier, later);
}
