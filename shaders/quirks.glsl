// Every workaround for a compiler, named for its purpose.
#ifndef UPSWEEP_QUIRKS_GLSL
#define UPSWEEP_QUIRKS_GLSL

#include "interface/parameters.glsl"

// No compiler can know that this is 0: dispatches have one layer of workgroups.
#define UNKNOWN_ZERO (gl_NumWorkGroups.z - 1u)

// The start of a loop that must stay rolled. GL text has no hint that all compilers take, and
// NVIDIA's unrolls every loop that it can count.
#define rolled_from(first) ((first) + UNKNOWN_ZERO)

// The step of a loop whose few rounds NVIDIA's compiler would otherwise write out four times.
#define rolled_step(step) ((step) + UNKNOWN_ZERO)

// The start of a loop that GPUs unroll. A CPU driver's compile time grows with every memory access
// and barrier in the code.
const uint ONE_ON_CPU = CPU_DRIVER ? 1u : 0u;
#define unrolled_from(first) ((first) + ONE_ON_CPU * UNKNOWN_ZERO)

// A loop over a thread's runs, which is unrolled only to keep them in registers.
const uint ONE_IF_RUNS_ROLL = RUNS == 1u ? 0u : HOLDS ? ONE_ON_CPU : 1u;
#define FOR_EACH_RUN(run)                                                   \
    [[unroll]] for (uint run = ONE_IF_RUNS_ROLL * UNKNOWN_ZERO; run < RUNS; \
                    run += 1u + ONE_IF_RUNS_ROLL * UNKNOWN_ZERO)

// Runs `step(run)` for each run, where that may hold subgroup operations. In a scan with head
// flags, NVIDIA's Vulkan compiler leaves such a loop rolled, and the tile then lies in memory. So
// there it is written out, which takes twice as long to compile.
#if SUBGROUPS
const bool WRITES_OUT_RUNS = HEADS != Heads_flags ? false
                             : RUNS > 8u          ? false
                             : CPU_DRIVER         ? false
                                                  : SHUFFLES;
#define STEP_1(step, run) \
    if ((run) < RUNS) {   \
        step(run);        \
    }
#define STEP_2(step, run) STEP_1(step, run) STEP_1(step, run + 1u)
#define STEP_THROUGH_RUNS(step)                                             \
    if (WRITES_OUT_RUNS) {                                                  \
        STEP_2(step, 0u) STEP_2(step, 2u) STEP_2(step, 4u) STEP_2(step, 6u) \
    } else {                                                                \
        FOR_EACH_RUN(run) {                                                 \
            step(run);                                                      \
        }                                                                   \
    }
#else
#define STEP_THROUGH_RUNS(step) \
    FOR_EACH_RUN(run) {         \
        step(run);              \
    }
#endif

// The same number, which a compiler takes for another in each phase of a kernel. NVIDIA's then
// derives each run's address and bounds anew, rather than keep them all in registers.
#define afresh(number, phase) ((number) + (UNKNOWN_ZERO << (phase)))

// The bits of a float sum that must not be regrouped. ESSL 310 has no `precise`, and SPIRV-Cross
// drops it elsewhere.
#define ungrouped(bits) ((bits) ^ UNKNOWN_ZERO)

// Mesa 22 hands LLVM a known distance as negative lane numbers, on which it crashes at 16 lanes.
#define shuffle_distance(lanes) unrolled_from(lanes)

// With `?:` in its place, SwiftShader's optimizer does not end.
#define one_more_if_equal(number, other) ((number) + uint((number) == (other)))

// Of two parameters. glslang 12 emits invalid SPIR-V for `&&` and `||` between compound ones.
#define both(one, other) ((one) ? (other) : false)
#define either(one, other) ((one) ? true : (other))

#endif
