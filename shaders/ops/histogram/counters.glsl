// A workgroup's counters in shared memory, which it adds to the output at its end.
//
// Where all bins fit, each has several copies, and neighbouring threads take different ones. Equal
// keys then cost no more than others. Where they do not, a counter goes to the first bin that asks
// for it, which is likely a frequent one. The other bins are counted in the output itself.
#ifndef UPSWEEP_OPS_HISTOGRAM_COUNTERS_GLSL
#define UPSWEEP_OPS_HISTOGRAM_COUNTERS_GLSL

#include "interface/histogram.h"
#include "quirks.glsl"

WORD_VIEW(coherent, output);

const bool ALL_BINS_FIT = SHARED_BINS == BINS;
const uint NO_BIN = 0xFFFFFFFFu;

shared uint counters[SHARED_BINS * COPIES];
shared uint owners[ALL_BINS_FIT ? 1u : SHARED_BINS];

// A barrier must follow.
void clear_counters() {
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < SHARED_BINS * COPIES; i += THREADS) {
        counters[i] = 0u;
        if (!ALL_BINS_FIT) {
            owners[i] = NO_BIN;
        }
    }
}

void add_to_output(const uint bin, const uint keys) {
    atomicAdd(output_words[offset_of(output_binding) + bin], keys);
}

void count_in(const uint bin, const uint keys) {
    if (ALL_BINS_FIT) {
        atomicAdd(counters[bin * COPIES + gl_LocalInvocationIndex % COPIES], keys);
        return;
    }
    uint counter = bin % SHARED_BINS;
    uint owner = atomicCompSwap(owners[counter], NO_BIN, bin);
    if (owner == NO_BIN || owner == bin) {
        atomicAdd(counters[counter], keys);
    } else {
        add_to_output(bin, keys);
    }
}

// After a barrier.
void add_counters_to_output() {
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < SHARED_BINS; i += THREADS) {
        uint keys = 0u;
        [[unroll]] for (uint copy = ROLLED_ON_CPU(0u); copy < COPIES; ++copy) {
            // Neighbouring threads start at different banks.
            keys += counters[i * COPIES + (i + copy) % COPIES];
        }
        if (keys != 0u) {
            add_to_output(ALL_BINS_FIT ? i : owners[i], keys);
        }
    }
}

#endif
