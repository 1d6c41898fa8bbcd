#pragma once

#include <cstdint>
#include <vector>

#include "bench/harness.hpp"
#include "tools.hpp"
#include "workspace.hpp"

namespace upsweep::bench {

/// One row's call, laid out in a workspace. The row and the operation must outlive it.
struct Workload {
    struct Fill {
        Range range;
        std::uint32_t pattern = 0;
    };

    standalone::Recording record;
    /// What the buffers hold before a run.
    std::vector<Fill> fills;
    Range scalar;
    std::uint64_t scalar_value = 0;
    /// What the digest covers, in order.
    std::vector<Output> outputs;
    /// The scalar receives the number of words in the one output.
    bool counted = false;

    /// A copy between these moves as many bytes as the call, and leaves the source as it was.
    Range copy_source;
    Range copy_destination;
    std::uint64_t scratch_bytes = 0;
};

/// Refuses a row that is past the operation's `max_count()` as `too_large`.
Result<Workload> lay_out(const Row& row, const Operation& operation, Workspace& workspace);

}  // namespace upsweep::bench
