#include "workgroup_rounds.glsl"

#define UPSWEEP_THREADS threads
#define UPSWEEP_VALUE uint
#define UPSWEEP_IDENTITY 0u
#define UPSWEEP_COMBINE(a, b) add(a, b)
#include "upsweep/workgroup.glsl"

uint scan(uint own, out uint total) {
    if (inclusive != 0u) {
        total = 0u;
        return upsweep_inclusive_scan(own);
    }
    return upsweep_exclusive_scan(own, total);
}

void main() {
    repeat_scan(upsweep_thread_index());
}
