// A thread's place in its workgroup.
#ifndef UPSWEEP_COLLECTIVE_TEAM_GLSL
#define UPSWEEP_COLLECTIVE_TEAM_GLSL

#include "faults.glsl"
#include "interface/parameters.glsl"

// Lanes need not follow the local index, so subgroups define the order of threads.
uint thread_index() {
#if SUBGROUPS
    return thread_or_emulated(gl_SubgroupID * LANES + gl_SubgroupInvocationID);
#else
    return thread_or_emulated(gl_LocalInvocationIndex);
#endif
}

#define lane_index() (thread_index() % LANES)

// The threads that scan one column of a tile together. Only a STRIDED kernel has several columns,
// and it runs without subgroups. The teams of a band are interleaved, so that neighbouring threads
// have neighbouring columns.
struct Team {
    uint member;
    uint size;
    // Log2 of the columns in the tile, and in a band.
    uint column_bits;
    uint band_bits;
    uint band;
    uint column_in_band;
};

Team team_of(const uint column_bits, const uint band_bits) {
    uint size = THREADS >> column_bits;
    uint above_column = thread_index() >> band_bits;
    uint band = column_bits == band_bits ? 0u : above_column >> findLSB(size);
    return Team(above_column - band * size, size, column_bits, band_bits, band,
                thread_index() & ((1u << band_bits) - 1u));
}

Team team_of(const uint column_bits) {
    return team_of(column_bits, column_bits);
}

#define column_in_tile(team) (((team).band << (team).band_bits) + (team).column_in_band)

// The place in a shared array that has `length` places for each column.
#define in_column(team, index, length) \
    ((((team).band * (length) + (index)) << (team).band_bits) + (team).column_in_band)

#endif
