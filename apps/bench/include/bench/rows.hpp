#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "upsweep/upsweep.hpp"

namespace upsweep::bench {

using OperationOptions = std::variant<ScanOptions, ReduceOptions, CompactOptions, SortOptions>;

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
    /// The job of the CUB peer that gives the same result, if it has one.
    std::string peer = {};
    bool subgroups = true;
    Measure measure = Measure::gpu_time;
    std::vector<std::uint64_t> shape = {};
    std::int32_t axis = 0;
    /// Input and output start this many words into their buffers, and are that much shorter.
    std::uint64_t offset_words = 0;
    /// 32-bit words of input, so that rows of one size move the same bytes.
    std::uint64_t words = 0;

    /// Such as "scan-u32/2^20".
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::uint64_t element_words() const;
    /// The call's `count`.
    [[nodiscard]] std::uint64_t count() const;
    /// The elements that are processed: with a GPU count, one 1,024th of `count()`.
    [[nodiscard]] std::uint64_t live_count() const;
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

/// Takes any power of two from 2^10 to 2^28 for a family that has no fixed shape.
Result<Row> find_row(std::string_view name);

}  // namespace upsweep::bench
