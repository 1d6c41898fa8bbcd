// Workarounds for compilers, each named for its purpose. None of them changes a value.
#ifndef UPSWEEP_QUIRKS_GLSL
#define UPSWEEP_QUIRKS_GLSL

#include "interface/workgroup.h"

// No compiler can know that this is 0: dispatches have one layer of workgroups.
#define UNKNOWN_ZERO (gl_NumWorkGroups.z - 1u)

// As a loop's start or step, it keeps the loop rolled. GL text has no hint that all compilers take.
// NVIDIA's unrolls every loop that it can count, and writes one with a known step out four times.
uint rolled(const uint number) {
    return number + UNKNOWN_ZERO;
}

// The start of a loop that GPUs unroll. A CPU driver's compile time grows with every memory access
// and barrier in the code.
const uint ONE_ON_CPU = CPU_DRIVER ? 1u : 0u;
#define ROLLED_ON_CPU(first) ((first) + ONE_ON_CPU * UNKNOWN_ZERO)

// A loop over a thread's vectors, which is unrolled only to keep them in registers.
const uint ONE_IF_VECTORS_ROLL = VECTORS_PER_THREAD == 1u ? 0u : IN_REGISTERS ? ONE_ON_CPU : 1u;
#define FOR_EACH_VECTOR(v)                                                               \
    [[unroll]] for (uint v = ONE_IF_VECTORS_ROLL * UNKNOWN_ZERO; v < VECTORS_PER_THREAD; \
                    v += 1u + ONE_IF_VECTORS_ROLL * UNKNOWN_ZERO)
// The same in a kernel whose vectors are single items.
#define FOR_EACH_ITEM FOR_EACH_VECTOR

// The same number, which a compiler takes for another in each phase of a kernel. NVIDIA's then
// derives each vector's address and bounds anew, rather than keep them all in registers.
uint recomputed(const uint number, const uint phase) {
    return number + (UNKNOWN_ZERO << phase);
}

// The same word, but only once `other` has arrived. Between two loads, it keeps all those in flight
// at once. NVIDIA's compiler may otherwise issue half of them later, to save registers.
uint waiting_for(const uint other, const uint word) {
    return word | (other & UNKNOWN_ZERO);
}

// The bits of a float sum that must not be regrouped. ESSL 310 has no `precise`, and SPIRV-Cross
// drops it elsewhere.
uint ungrouped(const uint bits) {
    return bits ^ UNKNOWN_ZERO;
}

// With `?:` in its place, SwiftShader's optimizer does not end.
uint one_more_if_equal(const uint number, const uint other) {
    return number + uint(number == other);
}

#if SUBGROUPS
// Mesa 22 hands LLVM a known distance as negative lane numbers, on which it crashes at 16 lanes.
#define SHUFFLE_UP(word, distance) subgroupShuffleUp(word, ROLLED_ON_CPU(distance))
#endif

#endif
