// collective/raking.glsl with heads.
#ifndef UPSWEEP_OPS_SCAN_SEGMENTED_RAKING_GLSL
#define UPSWEEP_OPS_SCAN_SEGMENTED_RAKING_GLSL

#include "collective/raking.glsl"
#include "ops/scan/segmented_value.glsl"

const uint THREADS_WITH_HEADS = SEGMENTED ? RAKING_THREADS : 0u;
// For each thread, a bit for each of its vectors that holds a head.
shared uint vectors_with_heads[THREADS_WITH_HEADS + 1u];
shared uint first_head_of_strip[THREADS_WITH_HEADS + 1u];

// `with_heads` has this thread's bits.
Segmented rake_segmented_strip(const uint with_heads) {
    if (SEGMENTED) {
        vectors_with_heads[thread_index()] = with_heads;
    }
    barrier();
    Segmented strip = no_vectors();
    FOR_EACH_VECTOR(i) {
        uint position = thread_rank() * VECTORS_PER_THREAD + i;
        uint place = raked_place(position, thread_rank());
        Segmented total = Segmented(get_raked(place), NO_HEAD);
        if (SEGMENTED) {
            uint owners = vectors_with_heads[position % THREADS];
            total.first_head = (owners >> position / THREADS & 1u) != 0u ? position : NO_HEAD;
        }
        put_raked(place, strip.value);
        strip = i == 0u ? total : join(strip, total);
    }
    return strip;
}

// A barrier must follow.
void share_strip(const Value earlier_strips, const uint first_head) {
    put_before_strip(thread_index(), earlier_strips);
    if (SEGMENTED) {
        first_head_of_strip[thread_index()] = first_head;
    }
}

// Whether a head precedes one of this thread's vectors in its strip.
bool restarts_in_strip(const uint v) {
    if (!SEGMENTED) {
        return false;
    }
    return first_head_of_strip[strip_place(thread_rank(), v)] < thread_rank() + v * thread_count();
}

#endif
