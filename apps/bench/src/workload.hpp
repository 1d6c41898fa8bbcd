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
    /// For the call's segments.
    Range offsets;
    /// A carry, a GPU count, or the count of the results.
    Range scalar;
    std::uint64_t scalar_value = 0;
    /// What the digest covers, in order.
    std::vector<Output> outputs;

    /// A copy between these moves as many bytes as the call, and leaves the source as it was.
    Range copy_source;
    Range copy_destination;
    std::uint64_t scratch_bytes = 0;
};

/// The longest sorts are of this kind, whose digest needs no sort on the CPU.
inline bool is_checked_by_order(const SortOptions& options) {
    return options.type == Type::u32 && options.layout == Layout::flat &&
           options.payload_words <= 1 && !options.indices;
}

/// The words around `count` elements. With strides, around the whole tensor and its gaps.
inline std::uint64_t array_words(std::uint64_t count, verify::Storage storage, verify::Shape shape,
                                 const verify::ByteStrides& strides) {
    return words_around(strides.empty() ? count * storage.bytes() : shape[0] * strides[0]);
}

/// Refuses a row that is past the operation's `max_count()` as `too_large`.
Result<Workload> lay_out(const Row& row, const verify::AnyOperation& operation,
                         RangeSource& ranges);

}  // namespace upsweep::bench
