#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bench/cuts.hpp"
#include "verify/any_options.hpp"
#include "verify/case.hpp"

namespace upsweep::bench {

/// The size of the largest row.
inline constexpr std::uint64_t most_words = std::uint64_t{1} << 28;

/// Options that have no algorithm, or name one already, stay as they are.
void default_algorithm(verify::AnyOptions& options, Algorithm algorithm);

enum class Measure {
    gpu_time,
    /// CPU time of `record` into an encoder that does nothing.
    own_recording,
    /// CPU time of `record` with the backend and the driver.
    full_recording,
};

struct Row {
    /// Rows of one family differ only in size, and can share an operation.
    std::string family;
    verify::AnyOptions options;
    /// It gives no input, which each processor makes from `pattern()`.
    verify::Case call = {};
    bool subgroups = true;
    Measure measure = Measure::gpu_time;
    /// The size in its name: 32-bit words of input, so that rows of one size move the same bytes.
    std::uint64_t words = 0;
    /// What its name says of segments or of runs of keys, from which the peer makes the same.
    Cuts cuts = {};

    /// Such as "scan-u32/2^20" or "sort-pairs/2000".
    [[nodiscard]] std::string name() const;
    /// The elements that are processed.
    [[nodiscard]] std::uint64_t live_count() const {
        return call.gpu_count ? *call.gpu_count : call.count;
    }
    /// The lines of a tensor, or the segments, or all elements. The row must outlive them.
    [[nodiscard]] verify::Lines lines() const;
    /// The size of the copy that the row is compared with.
    [[nodiscard]] std::uint64_t copy_words() const;
    /// One of the patterns in data.glsl.
    [[nodiscard]] std::uint32_t pattern() const;
};

/// The whole table, smallest rows first.
std::vector<Row> all_rows();

/// Takes any name that docs/benchmark.md describes, in the table or not, of up to 2^28 words.
Result<Row> find_row(std::string_view name);

}  // namespace upsweep::bench
