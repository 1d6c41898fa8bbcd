#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "verify/reference.hpp"

namespace upsweep::verify {

struct Tolerance {
    /// Floats match if they are equal as numbers, or both NaN. Integers compare by bits.
    Type scalar = Type::u32;
    /// If given, how far each float may be off. It is laid out like the result, with f32 for
    /// the narrow floats.
    WordSpan bounds = {};
};

struct Difference {
    /// In words.
    std::uint64_t position = 0;
    /// "expected ..., got ...".
    std::string description;
};

/// Both have the same size.
std::optional<Difference> first_difference(WordSpan expected, WordSpan actual,
                                           const Tolerance& tolerance = {});

/// How far any order of evaluation can be from the sequential one: 2 k n e M, where k is
/// `op.roundings`, n the count plus one for the initial value, e the type's machine epsilon, and M
/// the same scan of absolute values.
///
/// Each result is a sum of products of inputs, and each term meets at most k n roundings. The GPU
/// may round toward zero, by e each time; the reference rounds to nearest, by e / 2. To first order
/// they differ by at most 1.5 k n e M. While k n e is below 1/8, the rest fits in the other 0.5.
Scanned rounding_bounds(const Operator& op, const ScanOptions& options, const ScanInput& input);
/// The same for a reduction.
Words rounding_bounds(const Operator& op, WordSpan input, WordSpan initial, const Lines& lines);

/// `Floats::rounding` as long as its bounds are less than what one lost element changes. Past that
/// count, `Floats::exact`, whose bound is 0.
Floats telling_floats(const Operator& op, std::uint64_t count);

}  // namespace upsweep::verify
