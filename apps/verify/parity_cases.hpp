#pragma once

#include <string>
#include <vector>

#include "verify/subject.hpp"

namespace upsweep::verify {

/// Where a case takes every path. Elsewhere it takes one in each column, unless it is the only
/// case, which keeps the run short.
enum class EveryPath { anywhere, on_a_gpu, nowhere };

struct ParityCase {
    std::string name;
    AnyOptions options;
    /// `sized()` completes it. An extent of 0 stands for what the count leaves.
    Case description = {};
    EveryPath every_path = EveryPath::nowhere;

    /// With about `count` elements.
    [[nodiscard]] Case sized(std::uint64_t count, std::uint64_t seed) const;
};

/// Each creates kernels, which take a CPU driver longer than the runs do. So one case stands for
/// several options.
std::vector<ParityCase> parity_cases();

}  // namespace upsweep::verify
