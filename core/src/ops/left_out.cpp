// The operations that this build leaves out. `create` refuses, so nothing else is ever called.
#include "ops/left_out.hpp"

#include "ops/scan/least_part.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/parts.hpp"
#include "upsweep/upsweep.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define UPSWEEP_LEAVE_OUT(Name, part)                                          \
    class internal::Name##Planner {};                                          \
    Name::Name(Name&&) noexcept = default;                                     \
    Name& Name::operator=(Name&&) noexcept = default;                          \
    Name::~Name() = default;                                                   \
    Result<Name> Name::create([[maybe_unused]] const Device& device,           \
                              [[maybe_unused]] const Name##Options& options) { \
        return internal::left_out(part);                                       \
    }                                                                          \
    std::uint64_t Name::max_count() const {                                    \
        return 0;                                                              \
    }                                                                          \
    std::uint64_t Name::scratch_size(std::uint64_t) const {                    \
        return 0;                                                              \
    }                                                                          \
    Result<void> Name::check(const Name##Arguments&) const {                   \
        return {};                                                             \
    }                                                                          \
    Result<void> Name::record(Encoder&, const Name##Arguments&) const {        \
        return {};                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

namespace upsweep {

#if !UPSWEEP_HAS_SCAN_CLASS
static const char* part_for(const Device& device, const ScanOptions& options) {
    const auto element = describe_element(internal::Access::backend(device).profile(), options.type,
                                          options.op, nullptr, options.output_type);
    return element ? least_part_for(options, *element).name : "scan";
}

UPSWEEP_LEAVE_OUT(Scan, part_for(device, options))
std::uint64_t Scan::max_segments() const {
    return 0;
}
#endif

#if !UPSWEEP_HAS_REDUCE
UPSWEEP_LEAVE_OUT(Reduce, "reduce")
std::uint64_t Reduce::max_segments() const {
    return 0;
}
#endif

#if !UPSWEEP_HAS_COMPACT
UPSWEEP_LEAVE_OUT(Compact, "compact")
#endif

#if !UPSWEEP_HAS_KEY_RUNS
UPSWEEP_LEAVE_OUT(KeyRuns, "key_runs")
#endif

#if !UPSWEEP_HAS_HISTOGRAM
UPSWEEP_LEAVE_OUT(Histogram, "histogram")
#endif

#if !UPSWEEP_HAS_SORT
UPSWEEP_LEAVE_OUT(Sort, "sort")
std::uint64_t Sort::max_segments() const {
    return 0;
}
#endif

#if !UPSWEEP_HAS_TOP_K
UPSWEEP_LEAVE_OUT(TopK, "top_k")
std::uint64_t TopK::scratch_size(const TopKArguments&) const {
    return 0;
}
#endif

#if !UPSWEEP_HAS_DISPATCH_SIZE
UPSWEEP_LEAVE_OUT(DispatchSize, "dispatch_size")
#endif

}  // namespace upsweep
