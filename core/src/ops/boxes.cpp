#include "ops/boxes.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"

namespace upsweep::internal {
namespace {

std::uint64_t reach_in_binding(const Capabilities& limits, const Stored& element) {
    return (elements_in_binding(limits, element.bytes) - std::uint64_t{1}) * element.bytes;
}

/// The array in which `reach` is the greatest multiple of `bound`.
Measure tightest(const Distance& reach, const Distance& bound) {
    const auto multiple = [&](Measure measure) {
        return static_cast<double>(reach.*measure) / (static_cast<double>(bound.*measure) + 0.5);
    };
    return *std::max_element(
        all_measures.begin(), all_measures.end(),
        [&](Measure one, Measure other) { return multiple(one) < multiple(other); });
}

}  // namespace

BoxRules::BoxRules(const Capabilities& limits, const Element& element)
    : reach{reach_in_binding(limits, element.input), reach_in_binding(limits, element.output),
            binding_capacity(limits, element.words) - 1, UINT64_MAX} {}

BoxRules BoxRules::beside(const Dimension& along, std::uint64_t kept) const {
    BoxRules rest = *this;
    rest.reach = reach - along.reach(kept);
    rest.lines = std::min({lines, kept == 0 ? UINT64_MAX : elements / kept,
                           kept < along.extent ? carried_lines : UINT64_MAX});
    return rest;
}

std::uint64_t BoxRules::most_of(const Dimension& dimension) const {
    return std::min(dimension.most_within(reach), lines);
}

Boxes::Boxes(const View& view, const BoxRules& rules)
    : view_(&view),
      joins_lines_(rules.joins_lines),
      reverse_(rules.reverse),
      rank_(1 + std::min(view.others.size(), rules.dimensions)) {
    for (std::size_t index = 0; index < rank_; ++index) {
        steps_[index] = dimension(index).extent;
    }
    steps_[0] = rules.length.value_or(steps_[0]);
    if (!rules.keeps_order && !view.reach().is_within(rules.reach)) {
        shrink(rules);
    }
    fill(rules);
    size_ = view.is_empty && !joins_lines_ ? 0 : 1;
    for (std::size_t index = 0; index <= view.others.size(); ++index) {
        size_ *= parts_of(index);
    }
}

Distance Boxes::reach() const {
    Distance sum;
    for (std::size_t index = 0; index < rank_; ++index) {
        sum = sum + dimension(index).reach(steps_[index]);
    }
    return sum;
}

void Boxes::shrink(const BoxRules& rules) {
    for (Distance sum = reach(); !sum.is_within(rules.reach); sum = reach()) {
        const Measure measure = tightest(sum, rules.reach);
        std::uint64_t furthest = 0;
        std::size_t chosen = 0;
        for (std::size_t index = 0; index < rank_; ++index) {
            const std::uint64_t own = dimension(index).reach(steps_[index]).*measure;
            const bool is_fixed = dimension(index).has_radices() || (index == 0 && rules.length);
            if (!is_fixed && own > furthest) {
                furthest = own;
                chosen = index;
            }
        }
        // Once it is halved, another may reach further.
        const std::uint64_t excess = sum.*measure - rules.reach.*measure;
        const Dimension& whole = dimension(chosen);
        const std::uint64_t most =
            steps_[chosen] - std::min(divide_up(excess, whole.stride.*measure), steps_[chosen] / 2);
        // Equal parts leave the most room for the other dimensions.
        steps_[chosen] = divide_up(whole.extent, divide_up(whole.extent, most));
    }
}

void Boxes::fill(const BoxRules& rules) {
    if (!rules.length) {
        steps_[0] = std::min({steps_[0], view_->along.most_within(rules.reach), rules.elements});
    }
    BoxRules rest = rules.beside(view_->along, steps_[0]);
    if (rules.keeps_order && joins_lines_ && steps_[0] < view_->along.extent) {
        rest.lines = 1;
    }
    for (std::size_t index = 1; index < rank_; ++index) {
        const Dimension& whole = dimension(index);
        const std::uint64_t step = steps_[index] = std::min(steps_[index], rest.most_of(whole));
        rest.reach = rest.reach - whole.reach(step);
        rest.lines = rules.keeps_order && step < whole.extent ? 1 : rest.lines / step;
    }
}

std::uint64_t Boxes::parts_of(std::size_t index) const {
    const std::uint64_t extent = dimension(index).extent;
    if (index >= rank_) {
        return extent;
    }
    // Empty lines still have results.
    return extent <= steps_[index] ? 1 : divide_up(extent, steps_[index]);
}

Box Boxes::operator[](std::uint64_t number) const {
    Box box;
    const std::uint64_t linked = joins_lines_ ? size_ : parts_of(0);
    box.number = number % linked;
    box.is_last = box.number + 1 == linked;
    box.lines = view_->is_empty ? 0 : 1;
    number = reverse_ && joins_lines_ ? size_ - 1 - number : number;
    std::uint64_t inner_lines = 1;
    for (std::size_t index = 0; index <= view_->others.size(); ++index) {
        Dimension part = dimension(index);
        const std::uint64_t whole = part.extent;
        const std::uint64_t step = index < rank_ ? steps_[index] : 1;
        const std::uint64_t parts = parts_of(index);
        std::uint64_t first = number % parts * step;
        number /= parts;
        part.extent = std::min(step, whole - first);
        if (index == 0) {
            first = reverse_ && !joins_lines_ ? whole - first - part.extent : first;
            box.along = part;
        } else {
            box.first_line += first * inner_lines;
            box.lines *= part.extent;
            inner_lines *= whole;
            if (index < rank_) {
                box.others[index - 1] = part;
            }
        }
        box.start = box.start + part.stride * first;
        box.reach = box.reach + part.reach();
    }
    return box;
}

}  // namespace upsweep::internal
