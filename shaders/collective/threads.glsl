// A thread's place in its workgroup, and which threads scan together.
#ifndef UPSWEEP_COLLECTIVE_THREADS_GLSL
#define UPSWEEP_COLLECTIVE_THREADS_GLSL

#include "faults.glsl"
#include "interface/workgroup.h"
#include "quirks.glsl"

#define UPSWEEP_THREADS THREADS
#define UPSWEEP_SUBGROUPS SUBGROUPS
#define UPSWEEP_SUBGROUP_SIZE LANES
#include "include/upsweep/workgroup.glsl"

uint thread_index() {
    return upsweep_thread_index();
}

uint lane_index() {
    return upsweep_thread_index() % LANES;
}

const uint SUBGROUP_COUNT = THREADS / LANES;
const bool ONE_LEVEL = BOTH(LANES > 1u, SUBGROUP_COUNT <= UPSWEEP_ONE_LEVEL);
const uint LEVEL_FAN_IN = ONE_LEVEL ? SUBGROUP_COUNT : FAN_IN;

// As a loop's end. Only a kernel that keeps its items in registers unrolls a level of a scan.
uint level_fan_in() {
    return EITHER(IN_REGISTERS, FAN_IN <= 4u) ? ROLLED_ON_CPU(LEVEL_FAN_IN) : rolled(LEVEL_FAN_IN);
}

// A scan of `height` threads that lie 2^column_bits apart. Its loop over levels stays rolled.
upsweep_Scope scope_of(const uint column_bits, const uint height) {
    return upsweep_Scope(column_bits, height, rolled(uint(findLSB(LANES))), level_fan_in());
}

#ifdef HAS_COLUMNS
#include "collective/columns.glsl"
#else
// All of the workgroup scans together. In a module with HAS_COLUMNS, these count only the threads
// of one column.
uint thread_rank() {
    return thread_index();
}

uint thread_count() {
    return THREADS;
}

#define IS_SPARE false

// For a divisor that is a power of two wherever `thread_count` is.
uint quotient(const uint dividend, const uint divisor) {
    return dividend >> findLSB(divisor);
}

uint column_spacing_bits() {
    return 0u;
}

// The place in a shared array that has `length` places for each column.
uint in_column(const uint index, const uint length) {
    return index;
}
#endif

// Only for columns whose height and spacing are powers of two.
upsweep_Scope own_scope() {
    return scope_of(column_spacing_bits(), thread_count());
}

#endif
