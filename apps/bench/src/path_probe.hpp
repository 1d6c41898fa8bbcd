#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "bench/rows.hpp"
#include "upsweep/internal/backend.hpp"

namespace upsweep::bench {

/// Tells an operation's paths apart by what it plans. It compiles nothing and needs no buffer.
class PathProbe {
public:
    /// A kernel, and whether it has more than one workgroup.
    using Step = std::pair<const internal::KernelBackend*, bool>;
    /// Each step of a call, and whether it is repeated: how often grows with the size on one path.
    using Path = std::map<Step, bool>;

    /// Takes the device's profile as it is now.
    PathProbe(const Device& device, const verify::AnyOptions& options);

    /// For a row with these options. Empty if the operation or the call is refused.
    [[nodiscard]] Path path_of(const Row& row) const;

private:
    Device stand_in_;
    Result<verify::AnyOperation> operation_;
};

}  // namespace upsweep::bench
