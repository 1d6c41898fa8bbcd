#include "bench/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "data.hpp"
#include "tools.hpp"

namespace upsweep::bench {
namespace {

std::uint32_t float_pattern(Op op, bool monotone) {
    if (op == Op::affine2d) {
        return data::pattern_transforms;
    }
    if (monotone) {
        return data::pattern_rare_ones;
    }
    return op == Op::add ? data::pattern_small_floats : data::pattern_bell;
}

}  // namespace

void default_algorithm(verify::AnyOptions& options, Algorithm algorithm) {
    const auto apply = [algorithm](auto& given) {
        if constexpr (requires { given.algorithm; }) {
            if (given.algorithm == Algorithm::automatic) {
                given.algorithm = algorithm;
            }
        }
    };
    std::visit(apply, options);
}

std::string Row::name() const {
    return std::has_single_bit(words) ? fmt::format("{}/2^{}", family, std::countr_zero(words))
                                      : fmt::format("{}/{}", family, words);
}

verify::Lines Row::lines() const {
    if (!call.segments.empty()) {
        return verify::Lines(call.segments);
    }
    return call.shape.empty() ? verify::Lines(call.count) : verify::Lines(call.shape, call.axis);
}

std::uint64_t Row::copy_words() const {
    std::uint64_t moved = call.gpu_count ? *call.gpu_count : words;
    if (const auto* scan = std::get_if<ScanOptions>(&options)) {
        const verify::Elements elements = verify::elements_of(*scan);
        moved += scan->layout == Layout::head_flags ? call.count / 2 : 0;
        moved += call.count * (elements.output.bytes() - elements.input.bytes()) / (2 * word_bytes);
    }
    // The copy takes whole vectors.
    return std::max<std::uint64_t>(moved / 4, 1) * 4;
}

std::uint32_t Row::pattern() const {
    const verify::Format& format = verify::format_of(verify::elements_of(options).input_type);
    const Op op = verify::op_of(options);
    const auto* scan = std::get_if<ScanOptions>(&options);
    if (std::holds_alternative<KeyRunsOptions>(options)) {
        return data::pattern_runs + cuts.length;
    }
    if (const auto* histogram = std::get_if<HistogramOptions>(&options)) {
        if (call.distinct_keys == 1) {
            return data::pattern_below + 1;
        }
        return format.is_narrow() ? data::pattern_random : data::pattern_below + histogram->bins;
    }
    if (std::holds_alternative<SortOptions>(options) || call.k != 0) {
        return format.type == Type::f32 ? data::pattern_bell : data::pattern_random;
    }
    if (format.is_float() && format.is_narrow()) {
        return format.type == Type::f16 ? data::pattern_f16_steps : data::pattern_bf16_steps;
    }
    if (op == Op::min || op == Op::max) {
        return op == Op::max ? data::pattern_rising : data::pattern_falling;
    }
    if (format.is_float()) {
        return float_pattern(op, scan != nullptr && scan->monotone);
    }
    return scan != nullptr && scan->custom != nullptr && scan->custom->has_operator
               ? data::pattern_odd
               : data::pattern_random;
}

}  // namespace upsweep::bench
