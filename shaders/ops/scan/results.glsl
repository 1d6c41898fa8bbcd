// What becomes of an element's two prefixes: that of the elements `before` it, and that `through`
// it. The output gets one of them, and the host's `store` both.
#ifndef UPSWEEP_OPS_SCAN_RESULTS_GLSL
#define UPSWEEP_OPS_SCAN_RESULTS_GLSL

#include "interface/scan_kind.h"
#include "io/output.glsl"
#include "ops/scan/layout.glsl"

#ifdef CUSTOM_STORE
struct Results {
    Value before[MAX_VECTOR_LENGTH];
    Value through[MAX_VECTOR_LENGTH];
};

void store_result(const Sequence target, const uint index, const Value before,
                  const Value through) {
    uint before_words[WORDS];
    uint through_words[WORDS];
    pack(to_stored(before), before_words);
    pack(to_stored(through), through_words);
    custom_store(unit_at(target, index, 0u), before_words, through_words);
}

void set_result(inout Results results, const uint element, const Value before,
                const Value through) {
    results.before[element] = before;
    results.through[element] = through;
}

void store_results(const Sequence target, const uint first, const uint further,
                   const Results results) {
    [[unroll]] for (uint e = 0u; e < VECTOR_LENGTH; ++e) {
        store_result(target, first + further + e, results.before[e], results.through[e]);
    }
}
#else
#define Results OutputVector
#define store_results store_vector

Value result_of(const Value before, const Value through) {
    Value result = EXCLUSIVE ? before : through;
#ifdef HAS_HEADS
    if (BY_OFFSETS) {
        result = combine(start_of_segments(), result);
    }
#endif
    return result;
}

void store_result(const Sequence target, const uint index, const Value before,
                  const Value through) {
    store_element(target, index, result_of(before, through));
}

// A vector's results are set in their order.
void set_result(inout Results results, const uint element, const Value before,
                const Value through) {
    set_element(results, element, result_of(before, through));
}
#endif

#endif
