// A workgroup that is divided into columns, each of which scans on its own. Neighbouring columns
// form a band, whose threads are interleaved so that their loads coalesce. It has no subgroups.
#ifndef UPSWEEP_COLLECTIVE_COLUMNS_GLSL
#define UPSWEEP_COLLECTIVE_COLUMNS_GLSL

#include "interface/workgroup.h"

struct Column {
    // Log2 of the columns in the workgroup, and in a band.
    uint count_bits;
    uint band_bits;
    uint band;
    uint in_band;
    uint threads;
    uint rank;
};

// This thread's.
Column column;

void divide_into_columns(const uint count_bits, const uint band_bits) {
    uint threads = THREADS >> count_bits;
    uint row = gl_LocalInvocationIndex >> band_bits;
    uint band = count_bits == band_bits ? 0u : row >> findLSB(threads);
    column = Column(count_bits, band_bits, band, gl_LocalInvocationIndex & ((1u << band_bits) - 1u),
                    threads, row - band * threads);
}

uint column_number() {
    return (column.band << column.band_bits) + column.in_band;
}

uint thread_rank() {
    return column.rank;
}

uint thread_count() {
    return column.threads;
}

uint column_spacing_bits() {
    return column.band_bits;
}

uint in_column(const uint index, const uint length) {
    return ((column.band * length + index) << column.band_bits) + column.in_band;
}

#endif
