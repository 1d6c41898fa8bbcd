#pragma once

#include <string>
#include <vector>

#include "verify/subject.hpp"

namespace upsweep::verify {

struct ParityCase {
    std::string name;
    AnyOptions options;
    /// `sized()` completes it.
    Case description = {};
    /// Further options of an operation that another case covers. To keep the run short, a CPU
    /// driver takes it on one algorithm for each column, unless it is the only case.
    bool variant = true;

    /// With about `count` elements.
    [[nodiscard]] Case sized(std::uint64_t count, std::uint64_t seed) const;
};

/// Each creates kernels, which take a CPU driver longer than the runs do. So one case stands for
/// several options.
std::vector<ParityCase> parity_cases();

}  // namespace upsweep::verify
