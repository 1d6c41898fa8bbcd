#include "ops/reduce/line_view.hpp"

#include <algorithm>
#include <utility>

#include "ops/reduce/sizes.hpp"

namespace upsweep::internal {
namespace {

bool has_shorter_stride(const LineAxis& one, const LineAxis& other) {
    return one.input < other.input;
}

bool is_shorter(const LineAxis& one, const LineAxis& other) {
    return one.extent < other.extent;
}

}  // namespace

std::uint64_t LineBox::span(std::uint64_t LineAxis::*stride, std::uint64_t size) const {
    for (const LineAxis& axis : {along, inner, outer}) {
        size += axis.extent == 0 ? 0 : (axis.extent - 1) * axis.*stride;
    }
    return size;
}

LineView::LineView(const ReduceJob& job, const ReduceArguments& arguments) {
    const bool is_flat = job.layout == Layout::flat;
    if (is_flat && (arguments.input_strides.empty() || arguments.count <= 1)) {
        box_.along = {arguments.count, job.element.input.bytes};
        return;
    }
    const Placement input = input_placement(job, arguments);
    const Placement output = is_flat ? input : output_placement(job, arguments);
    collect_axes(View(arguments.shape, output.dropped_axis, input, output), is_flat);
    if (is_flat && job.element.commutative && !job.gives_indices) {
        std::sort(begin(), end(), has_shorter_stride);
        merge_axes();
    }
    if (is_flat) {
        box_.along = take(begin());
        box_.inner = take(begin());
        box_.outer = take(begin());
    } else {
        box_.inner = take(std::min_element(begin(), end(), has_shorter_stride));
        box_.outer = take(std::max_element(begin(), end(), is_shorter));
    }
}

void LineView::collect_axes(const View& view, bool is_flat) {
    box_.along = {view.along.extent, view.along.input_stride};
    is_empty_ = view.lines == 0;
    std::uint64_t results = 1;
    for (const Dimension& axis : Span<Dimension>(view.others.data(), view.rank)) {
        LineAxis& own = others_[other_count_++];
        own = {axis.extent, axis.input_stride};
        if (!is_flat) {
            own.output = axis.output_stride;
            own.dense = std::exchange(results, results * axis.extent);
        }
    }
}

void LineView::merge_axes() {
    std::size_t merged = 0;
    for (const LineAxis& axis : Span<LineAxis>(others_.data(), other_count_)) {
        if (merged != 0 && axis.input == others_[merged - 1].input * others_[merged - 1].extent) {
            others_[merged - 1].extent *= axis.extent;
        } else {
            others_[merged++] = axis;
        }
    }
    other_count_ = merged;
}

LineAxis LineView::take(const LineAxis* axis) {
    if (axis == end()) {
        return {};
    }
    LineAxis* taken = begin() + (axis - begin());
    std::rotate(taken, taken + 1, end());
    return others_[--other_count_];
}

std::uint64_t LineView::boxes() const {
    std::uint64_t product = is_empty_ ? 0 : 1;
    for (std::size_t index = 0; index < other_count_; ++index) {
        product *= others_[index].extent;
    }
    return product;
}

BoxPlace LineView::place_of(std::uint64_t box) const {
    BoxPlace place;
    for (std::size_t index = 0; index < other_count_; ++index) {
        place = place.moved(others_[index], box % others_[index].extent);
        box /= others_[index].extent;
    }
    return place;
}

}  // namespace upsweep::internal
