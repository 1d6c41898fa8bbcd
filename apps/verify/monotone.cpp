#include "verify/monotone.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>

#include "verify/convert.hpp"

namespace upsweep::verify {
namespace {

Lines lines_of(const ScanOptions& options, const ScanInput& input) {
    return options.layout == Layout::tensor_axis ? Lines(input.shape, input.axis)
                                                 : Lines(input.input.size());
}

Words bounds_of(const Words& sums, std::size_t length, Type stored_as) {
    const Format& format = format_of(stored_as);
    const double roundings = static_cast<double>(std::min(length + 1, 64 + length / 128));
    const double share =
        roundings * 0x1p-23 +
        (format.is_narrow() ? 1.0 / static_cast<double>(std::uint64_t{1} << format.fraction_bits)
                            : 0);
    const double least = format.is_narrow() ? value_of(format, 1) : 0;
    const Format& single = format_of(Type::f32);
    return make_scalars(single, sums.size(), [&](std::size_t index) {
        return float_from(single, value_of(single, sums[index]) * share + least);
    });
}

/// What is wrong with a step from one sum to the next, which are the bits of one float type.
std::string step_failure(std::uint32_t before, std::uint32_t added, std::uint32_t after) {
    if (added == 0 ? after == before : after >= before) {
        return {};
    }
    std::ostringstream text;
    text << "the sum goes from 0x" << std::hex << before << " to 0x" << after << " on adding "
         << std::bit_cast<float>(added);
    return text.str();
}

std::string line_failure(const ScanOptions& options, Type output_type, const ScanInput& input,
                         const Scanned& result, std::size_t line) {
    const LinePart part = lines_of(options, input)[line];
    const auto stored = [output_type](std::uint32_t sum) {
        return converted({sum}, Type::f32, output_type).front();
    };
    const bool exclusive = options.kind == Kind::exclusive;
    std::uint32_t sum =
        input.initial.empty() ? 0 : stored(input.initial[line % input.initial.size()]);
    // What an exclusive output leaves for the next one.
    std::uint32_t pending = 0;
    for (std::size_t i = 0; i < part.count; ++i) {
        const std::uint32_t element = input.input[part[i]];
        const std::uint32_t next = result.output[part[i]];
        const std::string failure = step_failure(sum, exclusive ? pending : element, next);
        if (!failure.empty()) {
            return "output: at index " + std::to_string(part[i]) + " " + failure;
        }
        sum = next;
        pending = exclusive ? element : 0;
    }
    const std::string failure =
        result.total.empty() ? "" : step_failure(sum, pending, stored(result.total[line]));
    return failure.empty() ? "" : "total: at index " + std::to_string(line) + " " + failure;
}

}  // namespace

NearSums near_sums(const ScanOptions& options, Type output_type, const ScanInput& input) {
    const auto doubles = [](WordSpan floats) {
        return converted({floats.begin(), floats.end()}, Type::f32, Type::f64);
    };
    Scanned sums = reference_scan(builtin_operator(Type::f64, Op::add), options,
                                  {.input = doubles(input.input),
                                   .initial = doubles(input.initial),
                                   .shape = input.shape,
                                   .axis = input.axis});
    sums.output = converted(std::move(sums.output), Type::f64, Type::f32);
    sums.total = converted(std::move(sums.total), Type::f64, Type::f32);
    const std::size_t length = input.input.empty() ? 0 : lines_of(options, input)[0].count;
    Scanned bounds = {bounds_of(sums.output, length, output_type),
                      bounds_of(sums.total, length, Type::f32)};
    return {std::move(sums), std::move(bounds)};
}

std::string monotone_failure(const ScanOptions& options, Type output_type, const ScanInput& input,
                             const Scanned& result) {
    const std::size_t lines = lines_of(options, input).size();
    std::string failure;
    for (std::size_t line = 0; line < lines && failure.empty(); ++line) {
        failure = line_failure(options, output_type, input, result, line);
    }
    return failure;
}

}  // namespace upsweep::verify
