// The operations that this build leaves out. `create` refuses, so every handle is null.
// A scan keeps its wrappers, since its options decide which name to add.
#include "ops/left_out.hpp"
#include "upsweep/internal/c_api.hpp"
#include "upsweep/internal/parts.hpp"

namespace upsweep::internal::c {

inline upsweep_status refuse_null(const char* name) {
    return report(null(name));
}

inline upsweep_status refuse_left_out(const char* name) {
    return report(left_out(name));
}

}  // namespace upsweep::internal::c

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a part of names.
#define UPSWEEP_C_LEAVE_OUT(name)                                                                  \
    upsweep_status upsweep_##name##_create(const upsweep_device*, const upsweep_##name##_options*, \
                                           upsweep_##name** made) {                                \
        if (made != nullptr) {                                                                     \
            *made = nullptr;                                                                       \
        }                                                                                          \
        return upsweep::internal::c::refuse_left_out(#name);                                       \
    }                                                                                              \
    uint64_t upsweep_##name##_max_count(const upsweep_##name*) {                                   \
        return 0;                                                                                  \
    }                                                                                              \
    uint64_t upsweep_##name##_scratch_size(const upsweep_##name*, uint64_t) {                      \
        return 0;                                                                                  \
    }                                                                                              \
    upsweep_status upsweep_##name##_check(const upsweep_##name*,                                   \
                                          const upsweep_##name##_arguments*) {                     \
        return upsweep::internal::c::refuse_null(#name);                                           \
    }                                                                                              \
    upsweep_status upsweep_##name##_record(const upsweep_##name*, upsweep_encoder*,                \
                                           const upsweep_##name##_arguments*) {                    \
        return upsweep::internal::c::refuse_null(#name);                                           \
    }                                                                                              \
    void upsweep_##name##_destroy(upsweep_##name*) {}
// NOLINTEND(bugprone-macro-parentheses)

#if !UPSWEEP_HAS_REDUCE
UPSWEEP_C_LEAVE_OUT(reduce)
uint64_t upsweep_reduce_max_segments(const upsweep_reduce*) {
    return 0;
}
#endif

#if !UPSWEEP_HAS_COMPACT
UPSWEEP_C_LEAVE_OUT(compact)
#endif

#if !UPSWEEP_HAS_KEY_RUNS
UPSWEEP_C_LEAVE_OUT(key_runs)
#endif

#if !UPSWEEP_HAS_HISTOGRAM
UPSWEEP_C_LEAVE_OUT(histogram)
#endif

#if !UPSWEEP_HAS_SORT
UPSWEEP_C_LEAVE_OUT(sort)
uint64_t upsweep_sort_max_segments(const upsweep_sort*) {
    return 0;
}
#endif

#if !UPSWEEP_HAS_TOP_K
UPSWEEP_C_LEAVE_OUT(top_k)
uint64_t upsweep_top_k_scratch_size_for(const upsweep_top_k*, const upsweep_top_k_arguments*) {
    return 0;
}
#endif

#if !UPSWEEP_HAS_DISPATCH_SIZE
UPSWEEP_C_LEAVE_OUT(dispatch_size)
#endif
