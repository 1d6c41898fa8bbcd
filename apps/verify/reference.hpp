#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "upsweep/upsweep.hpp"
#include "verify/lines.hpp"
#include "verify/operators.hpp"

/// What each operation must compute, one element after another. Arguments must be valid, and arrays
/// dense. Scans and reductions take and give elements of the accumulator's type.
namespace upsweep::verify {

/// As in `ScanArguments`. `initial` is empty for the identity, or has one element, or one for each
/// line.
struct ScanInput {
    WordSpan input = {};
    WordSpan initial = {};
    WordSpan heads = {};
    std::span<const std::uint64_t> resets = {};
    Shape shape = {};
    std::int32_t axis = 0;
    /// The offsets of those that are scanned.
    WordSpan segments = {};
};

struct Scanned {
    /// With segments, from the first one's start to the last one's end.
    Words output;
    /// For a tensor, an element for each line.
    Words total;
};

/// Takes the kind, layout, direction and reproducibility from `options`.
Scanned reference_scan(const Operator& op, const ScanOptions& options, const ScanInput& input);

/// The order of additions that `ScanOptions::reproducible` promises.
Scanned reproducible_sum(WordSpan input, float initial, Kind kind);

/// An element for each line. `initial` is as in `ScanInput`.
Words reference_reduce(const Operator& op, WordSpan input, WordSpan initial, const Lines& lines);
Words reference_reduce(const Operator& op, WordSpan input, WordSpan initial = {});

/// Argmin or argmax: for each line an index within it, or `no_index`.
Words reference_winners(Type type, Op op, WordSpan input, const Lines& lines);

/// Of `flags`, or of `input` and `operand`, it reads what the options call for.
Words reference_kept_indices(const CompactOptions& options, WordSpan input, WordSpan flags,
                             std::uint64_t operand);
/// The elements at those indices.
Words reference_compact(const CompactOptions& options, WordSpan input, WordSpan flags,
                        std::uint64_t operand);

/// A count for each bin.
Words reference_histogram(const HistogramOptions& options, WordSpan keys);

inline std::uint64_t mask_of(std::optional<BitRange> bits) {
    return bits ? UINT64_MAX >> (64 - (bits->high - bits->low)) << bits->low : UINT64_MAX;
}

struct KeyOrder {
    Type type = Type::u32;
    bool descending = false;
    std::optional<BitRange> bits = std::nullopt;
};

/// Where the sorted keys come from, line after line.
struct Permutation {
    Words in_array;
    Words in_line;
};

/// The first `k` of each line's stable sort.
Permutation reference_order(const KeyOrder& order, WordSpan keys, const Lines& lines,
                            std::uint64_t k = UINT64_MAX);

struct Sorted {
    Words keys;
    Words payload;
};

/// Of one line.
Sorted reference_sort(const SortOptions& options, WordSpan keys, WordSpan payload = {},
                      std::optional<BitRange> bits = std::nullopt);

/// Where each run of equal keys starts, and then the number of keys.
Words reference_run_offsets(Type type, WordSpan keys, std::optional<BitRange> bits = std::nullopt);

}  // namespace upsweep::verify
