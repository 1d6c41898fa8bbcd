#include "verify/compare.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <limits>
#include <sstream>

#include "verify/convert.hpp"

namespace upsweep::verify {
namespace {

template <typename T>
T load(WordSpan words, std::size_t position) {
    T value;
    std::memcpy(&value, &words[position], sizeof value);
    return value;
}

std::optional<Difference> first_other_bits(WordSpan expected, WordSpan actual) {
    const auto [right, wrong] = std::mismatch(expected.begin(), expected.end(), actual.begin());
    if (right == expected.end()) {
        return std::nullopt;
    }
    std::ostringstream text;
    text << std::hex << "expected 0x" << *right << ", got 0x" << *wrong;
    return Difference{static_cast<std::uint64_t>(right - expected.begin()), text.str()};
}

template <typename T>
std::optional<Difference> first_other_float(WordSpan expected, WordSpan actual, WordSpan bounds) {
    for (std::size_t position = 0; position < expected.size(); position += sizeof(T) / 4) {
        const T right = load<T>(expected, position);
        const T found = load<T>(actual, position);
        // An infinite bound belongs to an infinite result, which must be met exactly.
        const T bound = bounds.empty() || std::isinf(right) ? 0 : load<T>(bounds, position);
        if (found == right || std::abs(found - right) <= bound ||
            (std::isnan(right) && std::isnan(found))) {
            continue;
        }
        std::ostringstream text;
        text << std::setprecision(std::numeric_limits<T>::max_digits10) << "expected " << right
             << " within " << bound << ", got " << found;
        return Difference{position, text.str()};
    }
    return std::nullopt;
}

template <typename T>
Words scaled_magnitudes(WordSpan words, T scale) {
    std::vector<T> values = from_words<T>(words);
    for (T& value : values) {
        value = std::abs(value) * scale;
    }
    return to_words(values);
}

Words magnitudes(const Operator& op, WordSpan words) {
    return op.scalar == Type::f64 ? scaled_magnitudes<double>(words, 1)
                                  : scaled_magnitudes<float>(words, 1);
}

/// `results` are those of the input's magnitudes.
Words bounds_from(const Operator& op, WordSpan input, WordSpan results) {
    const std::size_t roundings = op.roundings * (input.size() / op.input_words + 1);
    return op.scalar == Type::f64
               ? scaled_magnitudes(results, 2 * static_cast<double>(roundings) * 0x1p-52)
               : scaled_magnitudes(results, 2 * static_cast<float>(roundings) * 0x1p-23F);
}

std::optional<Difference> first_other_half(Type type, WordSpan expected, WordSpan actual,
                                           WordSpan bounds) {
    const auto widened = [type](WordSpan halves) {
        return converted({halves.begin(), halves.end()}, type, Type::f32);
    };
    return first_other_float<float>(widened(expected), widened(actual), bounds);
}

}  // namespace

std::optional<Difference> first_difference(WordSpan expected, WordSpan actual,
                                           const Tolerance& tolerance) {
    const Format& format = format_of(tolerance.scalar);
    if (!format.is_float()) {
        return first_other_bits(expected, actual);
    }
    if (format.is_narrow()) {
        return first_other_half(tolerance.scalar, expected, actual, tolerance.bounds);
    }
    return format.bits == 64 ? first_other_float<double>(expected, actual, tolerance.bounds)
                             : first_other_float<float>(expected, actual, tolerance.bounds);
}

Scanned rounding_bounds(const Operator& op, const ScanOptions& options, const ScanInput& input) {
    const Scanned results =
        reference_scan(op, options,
                       {magnitudes(op, input.input), magnitudes(op, input.initial), input.heads,
                        input.resets, input.shape, input.axis, input.segments});
    return {bounds_from(op, input.input, results.output),
            bounds_from(op, input.input, results.total)};
}

Words rounding_bounds(const Operator& op, WordSpan input, WordSpan initial, const Lines& lines) {
    return bounds_from(op, input,
                       reference_reduce(op, magnitudes(op, input), magnitudes(op, initial), lines));
}

Floats telling_floats(const Operator& op, std::uint64_t count) {
    // Summands are from 1 to 2, so the bound is at most 4 k n^2 e: for f32, a quarter when k n is
    // 724. Products of more than 2^16 rounding factors could leave the range of an f64.
    const std::uint64_t limit = op.scalar == Type::f64 ? 65536 : 700;
    return op.roundings != 0 && op.roundings * count <= limit ? Floats::rounding : Floats::exact;
}

}  // namespace upsweep::verify
