// Three inclusions: a struct, another type, and that type again under other names.

#include "harness.glsl"
#include "upsweep/workgroup.glsl"

// [again]
#undef UPSWEEP_VALUE
#undef UPSWEEP_IDENTITY
#undef UPSWEEP_COMBINE
#define UPSWEEP_VALUE uint
#define UPSWEEP_IDENTITY 0u
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#define UPSWEEP_SHARED shared_sums
#include "upsweep/workgroup.glsl"
// [/again]

shared uint own_memory[UPSWEEP_SHARED_VALUES];

#undef UPSWEEP_COMBINE
#define UPSWEEP_COMBINE(a, b) max(a, b)
#define UPSWEEP_LOAD(index) own_memory[index]
#define UPSWEEP_STORE(index, value) own_memory[index] = value
#define UPSWEEP_EXCLUSIVE_SCAN exclusive_max
#define UPSWEEP_INCLUSIVE_SCAN inclusive_max
#define UPSWEEP_REDUCE reduce_max
#define UPSWEEP_SUBGROUP_EXCLUSIVE_SCAN subgroup_exclusive_max
#define UPSWEEP_SUBGROUP_INCLUSIVE_SCAN subgroup_inclusive_max
#define UPSWEEP_SUBGROUP_REDUCE subgroup_reduce_max
#include "upsweep/workgroup.glsl"

void main() {
    for (uint turn = 0u; turn < rounds; ++turn) {
        emit(upsweep_inclusive_scan(take()));
        emit(1u, upsweep_inclusive_scan(take().offset));
        emit(1u, inclusive_max(take().offset));
    }
}
