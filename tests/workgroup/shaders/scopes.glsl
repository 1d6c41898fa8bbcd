// Scans of a scope, which share their memory with a scan of the whole workgroup.

#include "harness.glsl"
#include "upsweep/workgroup.glsl"

void main() {
    upsweep_Scope scope =
        upsweep_Scope(scope_fields.x, scope_fields.y, scope_fields.z, scope_fields.w);
    for (uint turn = 0u; turn < rounds; ++turn) {
        Affine total;
        emit(upsweep_exclusive_scan(take(), total, scope));
        emit(total);
        emit(upsweep_exclusive_scan(take()));
    }
}
