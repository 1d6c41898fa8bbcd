#pragma once

#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/explain.hpp"

namespace upsweep::internal {

/// The path that large inputs take, and why.
struct PathChoice {
    Path path = Path::multi_pass;
    const char* reason = "";
    /// Counts that suit the stateless path take that instead.
    bool allows_stateless = false;
};

/// What a single pass would have to do.
enum class Work {
    scan,
    /// It needs a fence between workgroups.
    scan_in_place,
    sort,
};

constexpr Work work_of_scan(bool in_place) {
    return in_place ? Work::scan_in_place : Work::scan;
}

Result<void> check_algorithm(const DeviceProfile& profile, Algorithm algorithm,
                             Work work = Work::scan);
PathChoice choose_path(const DeviceProfile& profile, Algorithm algorithm, Work work = Work::scan);

}  // namespace upsweep::internal
