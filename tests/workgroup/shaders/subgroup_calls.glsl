// The calls of one subgroup.

#include "harness.glsl"
#include "upsweep/workgroup.glsl"

void main() {
    emit(upsweep_subgroup_exclusive_scan(take()));
    emit(upsweep_subgroup_inclusive_scan(take()));
    emit(upsweep_subgroup_inclusive_scan(take(), upsweep_lane() / 5u * 5u));
    emit(upsweep_subgroup_reduce(take()));
    uint count;
    uint rank = upsweep_subgroup_rank(take().offset % 3u > 0u, count);
    emit(rank, count);
}
