#include "bench/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "data.hpp"
#include "formats.hpp"
#include "tools.hpp"

namespace upsweep::bench {
namespace {

/// What the row's options share with a scan's, and otherwise a scan's defaults.
ScanOptions as_scan(const Row& row) {
    if (const auto* scan = std::get_if<ScanOptions>(&row.options)) {
        return *scan;
    }
    if (const auto* reduce = std::get_if<ReduceOptions>(&row.options)) {
        return {.type = reduce->type,
                .op = reduce->op,
                .layout = reduce->layout,
                .output_type = reduce->output_type};
    }
    if (const auto* sort = std::get_if<SortOptions>(&row.options)) {
        return {.type = sort->type, .layout = sort->layout};
    }
    const bool of_lines = !row.shape.empty();
    return {.type = std::visit([](const auto& options) { return options.type; }, row.options),
            .layout = of_lines ? Layout::tensor_axis : Layout::flat};
}

std::uint64_t element_bytes(const ScanOptions& scan, Type type) {
    if (scan.custom != nullptr) {
        return scan.custom->words * word_bytes;
    }
    return scan.op == Op::affine2d ? sizeof(data::Transform) : format_of(type).bytes;
}

std::uint32_t float_pattern(const ScanOptions& scan) {
    if (scan.op == Op::affine2d) {
        return data::pattern_transforms;
    }
    if (scan.monotone) {
        return data::pattern_rare_ones;
    }
    return scan.op == Op::add ? data::pattern_small_floats : data::pattern_bell;
}

}  // namespace

void default_algorithm(OperationOptions& options, Algorithm algorithm) {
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

Type Row::input_type() const {
    return as_scan(*this).type;
}

Type Row::output_type() const {
    return as_scan(*this).output_type.value_or(input_type());
}

Layout Row::layout() const {
    return as_scan(*this).layout;
}

Op Row::op() const {
    return as_scan(*this).op;
}

std::uint64_t Row::input_bytes() const {
    return element_bytes(as_scan(*this), input_type());
}

std::uint64_t Row::output_bytes() const {
    return element_bytes(as_scan(*this), output_type());
}

std::uint64_t Row::count() const {
    if (!shape.empty()) {
        return std::reduce(shape.begin(), shape.end(), std::uint64_t{1}, std::multiplies());
    }
    return (words - std::min(words, output_offset_words)) * word_bytes / input_bytes();
}

std::uint64_t Row::live_count() const {
    return as_scan(*this).gpu_count ? count() / 1024 : count();
}

std::uint64_t Row::position(std::uint64_t element) const {
    return pitch == 0 ? element : element / shape.back() * pitch + element % shape.back();
}

std::uint64_t Row::lines() const {
    return shape.empty() ? cuts.offsets(count()).size() - 1 : count() / shape[axis];
}

std::uint64_t Row::copy_words() const {
    const ScanOptions scan = as_scan(*this);
    std::uint64_t moved = scan.gpu_count ? live_count() : words;
    if (scan.layout == Layout::head_flags) {
        moved += count() / 2;
    }
    if (std::holds_alternative<ScanOptions>(options)) {
        moved += count() * (output_bytes() - input_bytes()) / (2 * word_bytes);
    }
    // The copy takes whole vectors.
    return std::max<std::uint64_t>(moved / 4, 1) * 4;
}

std::uint32_t Row::pattern() const {
    const ScanOptions scan = as_scan(*this);
    const Format& format = format_of(scan.type);
    if (std::holds_alternative<KeyRunsOptions>(options)) {
        return data::pattern_runs + cuts.length;
    }
    if (std::holds_alternative<SortOptions>(options) || k != 0) {
        return scan.type == Type::f32 ? data::pattern_bell : data::pattern_random;
    }
    if (format.number == Number::real && format.bytes < word_bytes) {
        return scan.type == Type::f16 ? data::pattern_f16_steps : data::pattern_bf16_steps;
    }
    if (scan.op == Op::min || scan.op == Op::max) {
        return scan.op == Op::max ? data::pattern_rising : data::pattern_falling;
    }
    if (format.number == Number::real) {
        return float_pattern(scan);
    }
    return scan.custom != nullptr ? data::pattern_odd : data::pattern_random;
}

std::vector<std::uint64_t> Row::resets() const {
    if (layout() != Layout::reset_list) {
        return {};
    }
    return {count() / 3, count() / 3 * 2};
}

}  // namespace upsweep::bench
