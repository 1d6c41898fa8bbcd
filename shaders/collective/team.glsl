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

// The threads that scan one column of a tile together. Only a strided axis has several columns, and
// it runs without subgroups.
struct Team {
    uint member;
    uint size;
    uint column;
    uint column_bits;
};

Team team_of(uint column_bits) {
    uint thread = thread_index();
    return Team(thread >> column_bits, THREADS >> column_bits, thread & ((1u << column_bits) - 1u),
                column_bits);
}

// The columns' shared arrays are interleaved.
#define in_column(team, index) (((index) << (team).column_bits) + (team).column)

#endif
