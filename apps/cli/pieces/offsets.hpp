#pragma once

#include <vector>

#include "pieces/job.hpp"

namespace upsweep::cli {

/// The bounds of segments, as the library takes them.
class Offsets {
public:
    /// Reads integers of any type. Refuses them unless they ascend from 0 or more to `elements` or
    /// less.
    Offsets(const path& file, std::uint64_t elements);

    [[nodiscard]] std::uint64_t segments() const { return offsets_.size() - 1; }

    [[nodiscard]] Segments upload(Job& job) const;

private:
    std::vector<std::uint32_t> offsets_;
};

}  // namespace upsweep::cli
