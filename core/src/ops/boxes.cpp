#include "ops/boxes.hpp"

#include <algorithm>

namespace upsweep::internal {

Reach Reach::of(const Dimension& dimension, std::uint64_t extent) {
    const std::uint64_t steps = std::max<std::uint64_t>(extent, 1) - 1;
    return {steps * dimension.input_stride, steps * dimension.output_stride};
}

std::uint64_t Reach::most_of(const Dimension& dimension) const {
    const auto most = [](std::uint64_t bytes, std::uint64_t stride) {
        return stride == 0 ? UINT64_MAX : bytes / stride + 1;
    };
    return std::min({dimension.extent, most(input, dimension.input_stride),
                     most(output, dimension.output_stride)});
}

Box::Quad Box::extents() const {
    Quad quad = {};
    std::transform(dimensions.begin(), dimensions.end(), quad.begin(),
                   [](const Dimension& one) { return static_cast<std::uint32_t>(one.extent); });
    return quad;
}

Box::Quad Box::steps(std::uint64_t Dimension::*stride, const Stored& element) const {
    Quad quad = {};
    std::transform(dimensions.begin(), dimensions.end(), quad.begin(), [&](const Dimension& one) {
        return static_cast<std::uint32_t>(one.*stride / element.item_bytes());
    });
    return quad;
}

Boxes::Boxes(const View& view, Reach most_reach, std::uint64_t most_lines) : view_(&view) {
    for (;; ++cut_) {
        const Dimension& dimension = view.others[cut_];
        step_ = std::min(most_reach.most_of(dimension), most_lines);
        if (step_ < dimension.extent || cut_ + 1 >= std::min<std::size_t>(view.rank, quad_words)) {
            return;
        }
        most_reach = most_reach - Reach::of(dimension, step_);
        most_lines /= step_;
    }
}

std::uint64_t Boxes::size() const {
    std::uint64_t boxes = view_->lines == 0 ? 0 : divide_up(view_->others[cut_].extent, step_);
    for (std::size_t outer = cut_ + 1; outer < view_->rank; ++outer) {
        boxes *= view_->others[outer].extent;
    }
    return boxes;
}

Box Boxes::operator[](std::uint64_t number) const {
    Box box;
    std::uint64_t inner_lines = 1;
    for (std::size_t index = 0; index < view_->rank; ++index) {
        const Dimension& whole = view_->others[index];
        const std::uint64_t step = index < cut_ ? whole.extent : index == cut_ ? step_ : 1;
        const std::uint64_t parts = divide_up(whole.extent, step);
        const std::uint64_t first = number % parts * step;
        number /= parts;
        box.first += first * inner_lines;
        box.start = box.start + Reach::of(whole, first + 1);
        inner_lines *= whole.extent;
        if (index <= cut_) {
            Dimension& part = box.dimensions[index] = whole;
            part.extent = std::min(step, whole.extent - first);
            box.lines *= part.extent;
            box.reach = box.reach + Reach::of(whole, part.extent);
        }
    }
    return box;
}

}  // namespace upsweep::internal
