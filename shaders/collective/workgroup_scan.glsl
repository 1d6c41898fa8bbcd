// The public file's scans and reductions, for the module's operator: upsweep_exclusive_scan,
// upsweep_reduce and the others. Its scopes are powers of two, so a module with HAS_COLUMNS defines
// those two itself.
#ifndef UPSWEEP_COLLECTIVE_WORKGROUP_SCAN_GLSL
#define UPSWEEP_COLLECTIVE_WORKGROUP_SCAN_GLSL

#include "collective/threads.glsl"
#include "collective/values.glsl"

#ifdef HAS_COLUMNS
// A level's last group may be short, which leaves the next level more than its share.
const uint LEVEL_VALUES = THREADS + 2u * THREADS / FAN_IN;
SHARED_VALUES(level_value, LEVEL_VALUES)

// At each level, every thread combines the group of values around its own, which tells it what
// precedes its own, and their total. Those totals are the next level's values.
Value upsweep_exclusive_scan(const Value own, out Value total) {
    Value exclusive = identity();
    total = own;
    uint values = rolled(thread_count());
    uint level_start = 0u;
    uint bits = 0u;
    // The previous call's readers must be done.
    barrier();
    do {
        uint place = thread_rank() >> bits;
        if (place << bits == thread_rank() && !IS_SPARE) {
            put_level_value(level_start + in_column(place, values), total);
        }
        barrier();

        uint first = place & ~(FAN_IN - 1u);
        Value before = identity();
        total = get_level_value(level_start + in_column(first, values));
        for (uint i = 1u; i < level_fan_in(); ++i) {
            if (first + i < values) {
                if (first + i == place) {
                    before = total;
                }
                total = combine(total, get_level_value(level_start + in_column(first + i, values)));
            }
        }
        exclusive = combine(before, exclusive);
        level_start += values * column.count;
        values = divide_up(values, FAN_IN);
        bits += uint(findLSB(FAN_IN));
    } while (values > 1u);
    return exclusive;
}

Value upsweep_reduce(const Value own) {
    Value total;
    upsweep_exclusive_scan(own, total);
    return total;
}
#else
const uint LEVEL_VALUES = SUBGROUP_COUNT + SUBGROUP_COUNT / (FAN_IN - 1u);
SHARED_VALUES(level_value, LEVEL_VALUES)

#define UPSWEEP_VALUE Value
#define UPSWEEP_IDENTITY identity()
#define UPSWEEP_COMBINE combine
#define UPSWEEP_SHUFFLE shuffle_value
#define UPSWEEP_SHUFFLE_UP shuffle_value_up
#define UPSWEEP_LOAD get_level_value
#define UPSWEEP_STORE put_level_value
#define UPSWEEP_SCOPE own_scope()
#include "include/upsweep/workgroup.glsl"
#endif

#endif
