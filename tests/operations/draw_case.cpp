#include <algorithm>
#include <array>

#include "rig.hpp"

namespace upsweep::test {
namespace {

std::uint32_t one_of(const Draw& draw, std::initializer_list<std::uint32_t> choices) {
    return std::data(choices)[draw(choices.size())];
}

/// Often all at multiples of 16, which the vector loads and stores need.
verify::Offsets draw_offsets(const Draw& draw) {
    const std::uint32_t unit = one_of(draw, {16, 4});
    const auto offset = [&] { return static_cast<std::uint32_t>(draw(256 / unit)) * unit; };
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

/// Rounds the count up to a product.
void draw_shape(Case& description, const Draw& draw) {
    const std::uint64_t first = one_of(draw, {1, 2, 3, 16, 37});
    const std::uint64_t second = one_of(draw, {1, 1, 4, 5});
    const std::uint64_t rest = (description.count + first * second - 1) / (first * second);
    description.shape = {first, second};
    description.shape.insert(description.shape.begin() + static_cast<int>(draw(3)), rest);
    description.count = first * second * rest;
    description.axis = static_cast<int>(draw(6)) - 3;
}

void draw_for(const ScanOptions& options, Case& description, const Draw& draw) {
    description.in_place = options.in_place && draw(4) != 3;
    if (options.layout == Layout::tensor_axis) {
        draw_shape(description, draw);
        return;
    }
    description.initial = static_cast<Start>(draw(4));
    description.total = draw(3) != 0;
    description.flag_spacing = one_of(draw, {0, 1, 3, 100, 5000});
    if (options.layout == Layout::reset_list) {
        description.resets = draw_resets(description.count, draw);
    }
}

void draw_for(const ReduceOptions& /*options*/, Case& description, const Draw& draw) {
    description.initial = static_cast<Start>(draw(4));
}

void draw_for(const CompactOptions& /*options*/, Case& description, const Draw& draw) {
    description.in_place = draw(2) != 0;
    description.flag_spacing = one_of(draw, {2, 0, 1, 3000});
    description.distinct_keys = one_of(draw, {0, 3, 40});
}

void draw_for(const SortOptions& options, Case& description, const Draw& draw) {
    description.in_place = draw(2) != 0;
    description.distinct_keys = one_of(draw, {0, 0, 1, 40});
    if ((options.type == Type::u32 || options.type == Type::u64) && draw(2) != 0) {
        const std::uint32_t width = 32 * verify::words_of(options.type);
        const auto low = static_cast<std::uint32_t>(draw(width));
        description.bits = {low, low + 1 + static_cast<std::uint32_t>(draw(width - low))};
    }
}

}  // namespace

Case draw_case(const AnyOptions& options, std::uint64_t count, const Draw& draw) {
    Case description = {.count = count, .seed = draw(1000), .offsets = draw_offsets(draw)};
    std::visit(
        [&](const auto& given) {
            draw_for(given, description, draw);
            if (given.gpu_count) {
                const auto some = static_cast<std::uint32_t>(draw(count + 1));
                const auto all = static_cast<std::uint32_t>(count);
                description.gpu_count = one_of(draw, {all, some, some, some, 0, all + 1, ~0U});
            }
        },
        options);
    return description;
}

}  // namespace upsweep::test
