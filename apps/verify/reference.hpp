#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "upsweep/upsweep.hpp"
#include "verify/operators.hpp"

/// What each operation must compute, one element after another. Arguments must be valid.
namespace upsweep::verify {

/// As in `ScanArguments`. An empty `initial` is the identity.
struct ScanInput {
    WordSpan input = {};
    WordSpan initial = {};
    WordSpan heads = {};
    std::span<const std::uint64_t> resets = {};
    std::span<const std::uint64_t> shape = {};
    std::int32_t axis = 0;
};

struct Scanned {
    Words output;
    Words total;
};

/// Takes the kind, layout, direction and reproducibility from `options`.
Scanned reference_scan(const Operator& op, const ScanOptions& options, const ScanInput& input);

/// The order of additions that `ScanOptions::reproducible` promises.
Scanned reproducible_sum(WordSpan input, float initial, Kind kind);

Words reference_reduce(const Operator& op, WordSpan input, WordSpan initial = {});

/// The kept elements. Of `flags` and `operand`, it reads the one that the options call for.
Words reference_compact(const CompactOptions& options, WordSpan input, WordSpan flags,
                        std::uint32_t operand);

struct Sorted {
    Words keys;
    Words payload;
};

Sorted reference_sort(const SortOptions& options, WordSpan keys, WordSpan payload = {},
                      std::optional<BitRange> bits = std::nullopt);

}  // namespace upsweep::verify
