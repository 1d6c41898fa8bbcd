// The calls of a whole workgroup, with no barrier between them.

#include "harness.glsl"

#ifdef SCOPED
#define UPSWEEP_SCOPE SCOPED
#endif
#include "upsweep/workgroup.glsl"

void main() {
    emit(upsweep_thread_index(), 0u);
    for (uint turn = 0u; turn < rounds; ++turn) {
        Affine total;
        emit(upsweep_exclusive_scan(take(), total));
        emit(total);
        emit(upsweep_inclusive_scan(take()));
        emit(upsweep_reduce(take()));
    }
    for (uint turn = 0u; turn < rounds; ++turn) {
        uint count;
        uint rank = upsweep_rank(take().offset % 3u > 0u, count);
        emit(rank, count);
    }
}
