#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bench/cuts.hpp"
#include "upsweep/upsweep.hpp"

namespace upsweep::bench {

using OperationOptions = std::variant<ScanOptions, ReduceOptions, CompactOptions, SortOptions,
                                      TopKOptions, KeyRunsOptions>;

/// Options that have no algorithm, or name one already, stay as they are.
void default_algorithm(OperationOptions& options, Algorithm algorithm);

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
    OperationOptions options;
    bool subgroups = true;
    Measure measure = Measure::gpu_time;
    std::vector<std::uint64_t> shape = {};
    std::int32_t axis = 0;
    /// Elements from one line of the last axis to the next, in input and output. 0 if dense.
    std::uint64_t pitch = 0;
    /// Input and output start this many words into their buffers.
    std::uint64_t input_offset_words = 0;
    std::uint64_t output_offset_words = 0;
    /// The keys that a top k takes of each line.
    std::uint64_t k = 0;
    /// The segments, or the runs of keys.
    Cuts cuts = {};
    /// 32-bit words of input, so that rows of one size move the same bytes.
    std::uint64_t words = 0;

    /// Such as "scan-u32/2^20" or "sort-pairs/2000".
    [[nodiscard]] std::string name() const;
    [[nodiscard]] Type input_type() const;
    [[nodiscard]] Type output_type() const;
    [[nodiscard]] Layout layout() const;
    [[nodiscard]] Op op() const;
    /// Of one element.
    [[nodiscard]] std::uint64_t input_bytes() const;
    [[nodiscard]] std::uint64_t output_bytes() const;
    /// The call's `count`.
    [[nodiscard]] std::uint64_t count() const;
    /// The elements that are processed: with a GPU count, one 1,024th of `count()`.
    [[nodiscard]] std::uint64_t live_count() const;
    /// Where an element lies, counted in elements. `position(count())` is the end.
    [[nodiscard]] std::uint64_t position(std::uint64_t element) const;
    /// The lines of a tensor, or the segments, or 1.
    [[nodiscard]] std::uint64_t lines() const;
    /// The size of the copy that the row is compared with.
    [[nodiscard]] std::uint64_t copy_words() const;
    /// One of the patterns in data.glsl.
    [[nodiscard]] std::uint32_t pattern() const;
    /// For `Layout::reset_list`.
    [[nodiscard]] std::vector<std::uint64_t> resets() const;
};

/// The carry that a row with resets starts from.
inline constexpr std::uint64_t first_carry = 0x1'FFFF'FFFF;

/// The whole table, smallest rows first.
std::vector<Row> all_rows();

/// Takes any name that docs/benchmark.md describes, in the table or not, of up to 2^28 words.
Result<Row> find_row(std::string_view name);

}  // namespace upsweep::bench
