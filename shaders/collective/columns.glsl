// A workgroup that is divided into columns, each of which scans on its own. Neighbouring columns
// form a band, whose threads are interleaved so that their loads coalesce. It has no subgroups.
#ifndef UPSWEEP_COLLECTIVE_COLUMNS_GLSL
#define UPSWEEP_COLLECTIVE_COLUMNS_GLSL

#include "interface/workgroup.h"

struct Column {
    // The columns in the workgroup and in a band, and the threads in each. None need be a power of
    // two.
    uint count;
    uint band_columns;
    uint threads;
    uint first_in_band;
    uint in_band;
    uint rank;
    bool is_spare;
};

// This thread's.
Column column;

// An integer division is long and slow. This one is exact for a dividend below 2^20, and close for
// others.
uint quotient(const uint dividend, const uint divisor) {
    return uint((float(dividend) + 0.5) / float(divisor));
}

void divide_into_columns(const uint bands, const uint band_columns, const uint threads) {
    uint row = quotient(gl_LocalInvocationIndex, band_columns);
    uint real_row = min(row, bands * threads - 1u);
    uint band = quotient(real_row, threads);
    column = Column(bands * band_columns, band_columns, threads, band * band_columns,
                    gl_LocalInvocationIndex - row * band_columns, real_row - band * threads,
                    row != real_row);
}

void keep_one_column() {
    column = Column(1u, 1u, THREADS, 0u, 0u, gl_LocalInvocationIndex, false);
}

uint column_number() {
    return column.first_in_band + column.in_band;
}

uint thread_rank() {
    return column.rank;
}

uint thread_count() {
    return column.threads;
}

// The threads that fill no row stand in the last one's places, and must write nothing there.
#define IS_SPARE column.is_spare

uint column_spacing_bits() {
    return uint(findLSB(column.band_columns));
}

uint in_column(const uint index, const uint length) {
    return column.first_in_band * length + column.in_band + index * column.band_columns;
}

#endif
