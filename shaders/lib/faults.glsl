// Misbehaviour on demand. Only the tests build shaders with FAULTS.

#if FAULTS
// Tiles whose index is one below a multiple of this misbehave. 0 means none.
layout(constant_id = 14) const uint FAULTY_EVERY = 0u;
// A faulty tile posts all but one word of its status, rather than none.
layout(constant_id = 15) const uint FAULT_HALF_WRITTEN = 0u;
// Subgroups of LANES are emulated, and spread over the workgroup with this odd stride.
layout(constant_id = 16) const uint EMULATED_LANE_STRIDE = 0u;

const uint SCRATCH_FALLBACKS = 4u;

bool is_faulty(uint tile) {
    return FAULTY_EVERY != 0u && (tile + 1u) % max(FAULTY_EVERY, 1u) == 0u;
}

bool withholds_word(uint tile, uint word, uint words) {
    return is_faulty(tile) && (FAULT_HALF_WRITTEN == 0u || word == tile % words);
}

void count_fallback(uint scratch) {
    if (gl_LocalInvocationIndex == 0u) {
        atomicAdd(state_words[scratch + SCRATCH_FALLBACKS], 1u);
    }
}
#else
#define is_faulty(tile) false
#define withholds_word(tile, word, words) false
#define count_fallback(scratch)
#endif
