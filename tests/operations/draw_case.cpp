#include <algorithm>
#include <array>
#include <numeric>

#include "rig.hpp"

namespace upsweep::test {
namespace {

using verify::ByteStrides;
using verify::format_of;

/// The scan of a view takes a wider initial value only from a range.
constexpr std::uint32_t max_view_value_words = 8;

std::uint32_t one_of(const Draw& draw, std::initializer_list<std::uint32_t> choices) {
    return std::data(choices)[draw(choices.size())];
}

std::uint32_t up_to(const Draw& draw, std::uint64_t most) {
    return static_cast<std::uint32_t>(draw(most + 1));
}

/// Often all at multiples of 16, which the vector loads and stores need.
verify::Offsets draw_offsets(const Draw& draw) {
    const std::uint32_t unit = one_of(draw, {16, 4, 1, 1});
    const auto offset = [&] { return up_to(draw, 255) / unit * unit; };
    return {offset(), offset(), offset(), offset(), offset()};
}

std::vector<std::uint64_t> draw_resets(std::uint64_t count, const Draw& draw) {
    std::vector<std::uint64_t> resets(one_of(draw, {0, 1, 3, 50}));
    for (std::uint64_t& reset : resets) {
        const std::array<std::uint64_t, 4> choices = {draw(count + 1), draw(count + 1), 0, count};
        reset = choices.at(draw(choices.size()));
    }
    std::sort(resets.begin(), resets.end());
    return resets;
}

/// Rounds the count to a product: up if it is small, and otherwise down.
void draw_shape(Case& description, const Draw& draw) {
    const bool is_small = description.count < 1000;
    const std::uint64_t first =
        one_of(draw, {1, 2, 3, 16, 37, is_small ? 7U : 128U, is_small ? 8U : 199U});
    const std::uint64_t second = one_of(draw, {1, 1, 4, 5});
    const std::uint64_t rest =
        (description.count + (is_small ? first * second - 1 : 0)) / (first * second);
    description.shape = {first, second};
    description.shape.insert(description.shape.begin() + static_cast<int>(draw(3)), rest);
    if (second == 1 && draw(2) == 0) {
        description.shape.erase(std::ranges::find(description.shape, 1));
    }
    description.count = first * second * rest;
    const auto rank = static_cast<int>(description.shape.size());
    description.axis = static_cast<int>(draw(2ULL * rank)) - rank;
}

/// Dense, with a pitch, transposed, or one field of a struct.
ByteStrides draw_strides(verify::Shape shape, verify::Storage storage, const Draw& draw) {
    if (draw(5) == 0) {
        return {};
    }
    std::vector<std::size_t> order(shape.size());
    std::iota(order.rbegin(), order.rend(), 0);
    for (std::size_t left = draw(2) == 0 ? order.size() : 0; left > 1; --left) {
        std::swap(order[left - 1], order[draw(left)]);
    }
    std::vector<std::uint32_t> gaps;
    gaps.reserve(shape.size());
    for (std::size_t level = 0; level < shape.size(); ++level) {
        gaps.push_back(storage.unit_bytes * one_of(draw, {0, 0, level == 0 ? 0U : 16U, 1, 3}));
    }
    return verify::nested_strides(shape, storage.bytes(), order, gaps);
}

template <typename Options>
void draw_view(const Options& options, Case& description, const Draw& draw) {
    if (options.layout == Layout::tensor_axis || (options.strided && draw(8) != 0)) {
        draw_shape(description, draw);
        description.axis = options.layout == Layout::tensor_axis ? description.axis : 0;
    }
    if (!options.strided) {
        return;
    }
    description.input_strides =
        draw_strides(description.shape, verify::elements_of(options).input, draw);
    // Repeated factors would overflow, and sums of many repeats round.
    const bool may_repeat = options.op != Op::mul || !format_of(options.type).is_float();
    if (may_repeat && !description.in_place && !description.input_strides.empty() && draw(5) == 0) {
        const std::size_t axis = draw(description.shape.size());
        description.input_strides[axis] *= description.shape[axis] < 40 ? 0 : 1;
    }
}

void draw_segments(Case& description, const Draw& draw) {
    const auto count = static_cast<std::uint32_t>(description.count);
    const std::uint32_t first = one_of(draw, {0, 0, 0, up_to(draw, count)});
    const std::uint32_t end = one_of(draw, {count, count, first + up_to(draw, count - first)});
    const std::uint32_t usual_length = one_of(draw, {1, 3, 20, 200, 3000});
    verify::Random random(description.seed);
    description.segments =
        verify::random_segments(random, first, end, usual_length, one_of(draw, {0, 1, 3}));
}

void draw_keys(Type type, Case& description, const Draw& draw) {
    description.distinct_keys = one_of(draw, {0, 0, 1, 40});
    const verify::Format& format = format_of(type);
    if (format.number == verify::Number::unsigned_integer && draw(2) != 0) {
        const std::uint32_t low = up_to(draw, format.bits - 1);
        description.bits = {low, low + 1 + up_to(draw, format.bits - low - 1)};
    }
}

void draw_for(const ScanOptions& options, Case& description, const Draw& draw) {
    description.in_place = options.in_place && draw(4) != 3;
    draw_view(options, description, draw);
    if (options.strided) {
        description.output_strides =
            description.in_place
                ? description.input_strides
                : draw_strides(description.shape, verify::elements_of(options).output, draw);
    }
    if (options.layout == Layout::tensor_axis && options.monotone) {
        description.axis = -1;
    }
    if (options.layout == Layout::segments) {
        draw_segments(description, draw);
        description.initial = static_cast<Start>(draw(2));
    } else if (options.layout != Layout::tensor_axis || options.line_carries) {
        description.initial = static_cast<Start>(draw(4));
        description.total = draw(3) != 0;
    }
    const bool is_view = options.layout == Layout::tensor_axis || options.strided;
    if (is_view && description.initial == Start::cpu &&
        verify::elements_of(options).accumulator.words > max_view_value_words) {
        description.initial = Start::gpu;
    }
    description.flag_spacing = one_of(draw, {0, 1, 3, 100, 5000});
    if (options.layout == Layout::reset_list) {
        description.resets = draw_resets(description.count, draw);
    }
}

void draw_for(const ReduceOptions& options, Case& description, const Draw& draw) {
    const verify::Storage output = verify::elements_of(options).output;
    draw_view(options, description, draw);
    if (options.strided && options.layout == Layout::tensor_axis) {
        description.output_strides =
            draw_strides(verify::without_axis(description.shape, description.axis), output, draw);
    }
    if (options.layout == Layout::segments) {
        draw_segments(description, draw);
    }
    if (verify::gives_indices(options.op)) {
        description.without_output = description.output_strides.empty() && draw(3) == 0;
        description.distinct_keys = one_of(draw, {0, 0, 2, 40});
        return;
    }
    const bool can_hold_initial = output.unit_bytes == 4 && description.output_strides.empty();
    const std::uint64_t starts = can_hold_initial ? 4 : 3;
    description.initial = static_cast<Start>(draw(options.layout == Layout::segments ? 2 : starts));
}

void draw_for(const CompactOptions& options, Case& description, const Draw& draw) {
    description.in_place = draw(2) != 0;
    description.flag_spacing = one_of(draw, {2, 0, 1, 3000});
    description.distinct_keys = one_of(draw, {0, 3, 40});
    if (draw(3) == 0) {
        description.capacity = one_of(
            draw, {0, 1, up_to(draw, description.count / 2), up_to(draw, description.count + 9)});
    }
    description.without_output = options.indices && draw(2) == 0;
    description.without_input =
        description.without_output && options.keep == Keep::flagged && draw(2) == 0;
}

void draw_for(const SortOptions& options, Case& description, const Draw& draw) {
    description.in_place = draw(2) != 0;
    description.without_output = options.indices && draw(3) == 0;
    draw_keys(options.type, description, draw);
    if (options.layout == Layout::tensor_axis) {
        draw_shape(description, draw);
    } else if (options.layout == Layout::segments) {
        draw_segments(description, draw);
    }
}

void draw_for(const TopKOptions& options, Case& description, const Draw& draw) {
    description.without_output = options.indices && draw(3) == 0;
    draw_keys(options.type, description, draw);
    if (draw(3) != 0) {
        draw_shape(description, draw);
    }
    const auto length = static_cast<std::uint32_t>(
        description.shape.empty() ? description.count : description.shape.back());
    description.k = std::min(
        length, one_of(draw, {0, 1, 8, 40, up_to(draw, 1100), up_to(draw, length), length}));
}

void draw_for(const KeyRunsOptions& options, Case& description, const Draw& draw) {
    description.in_place = draw(2) != 0;
    description.flag_spacing = one_of(draw, {2, 0, 1, 30, 3000});
    description.without_output = draw(4) == 0;
    description.without_run_offsets = draw(4) == 0;
    draw_keys(options.type, description, draw);
}

void draw_for(const HistogramOptions& /*options*/, Case& description, const Draw& draw) {
    description.distinct_keys = one_of(draw, {0, 0, 1, 3, 40});
}

void draw_for(const DispatchSizeOptions& /*options*/, Case& /*description*/, const Draw& /*draw*/) {
}

}  // namespace

Case draw_case(const AnyOptions& options, std::uint64_t count, const Draw& draw) {
    Case description = {.count = count, .seed = draw(1000), .offsets = draw_offsets(draw)};
    std::visit([&](const auto& given) { draw_for(given, description, draw); }, options);
    if (verify::has_gpu_count(options) || std::holds_alternative<DispatchSizeOptions>(options)) {
        const auto all = static_cast<std::uint32_t>(
            description.segments.empty() ? count : description.segments.size() - 1);
        const std::uint32_t some = up_to(draw, all);
        description.gpu_count = one_of(draw, {all, some, some, some, 0, all + 1, ~0U});
    }
    return description;
}

}  // namespace upsweep::test
