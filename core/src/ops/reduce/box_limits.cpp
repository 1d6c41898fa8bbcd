#include "ops/reduce/box_limits.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"

namespace upsweep::internal {
namespace {

/// Shortens the box's axes in turn, each no more than it must, until the box passes the test.
template <typename Axes, typename Test>
void shorten(const LineBox& box, const Axes& axes, Test passes) {
    for (LineAxis* axis : axes) {
        if (passes(box)) {
            return;
        }
        std::uint64_t failing = axis->extent;
        std::uint64_t kept = std::min<std::uint64_t>(failing, 1);
        while (failing - kept > 1) {
            axis->extent = kept + (failing - kept) / 2;
            (passes(box) ? kept : failing) = axis->extent;
        }
        axis->extent = kept;
    }
}

}  // namespace

BoxLimits::BoxLimits(const Capabilities& limits, const ReduceJob& job)
    : max_inputs_(elements_in_binding(limits, job.element.input.bytes)),
      max_outputs_(elements_in_binding(limits, job.element.output.bytes)),
      max_values_(binding_capacity(limits, job.element.words)),
      input_bytes_(job.element.input.bytes),
      output_bytes_(job.element.output.bytes),
      joins_lines_(job.layout == Layout::flat) {}

bool BoxLimits::holds_input(const LineBox& box) const {
    return box.span(&LineAxis::input, input_bytes_) <= max_inputs_ * input_bytes_ &&
           box.elements() <= max_inputs_;
}

bool BoxLimits::holds_results(const LineBox& box) const {
    return box.span(&LineAxis::output, output_bytes_) <= max_outputs_ * output_bytes_ &&
           box.span(&LineAxis::dense, 1) <= max_values_;
}

LineBox BoxLimits::fit(LineBox box, std::uint64_t carries) const {
    const std::uint64_t length = box.along.extent;
    const std::array line_axes = {&box.outer, &box.inner};
    std::array all_axes = {&box.outer, &box.inner, &box.along};
    if (!joins_lines_) {
        std::sort(all_axes.begin(), all_axes.end(), [](const LineAxis* one, const LineAxis* other) {
            return one->input > other->input;
        });
    }
    shorten(box, line_axes, [this](const LineBox& part) { return holds_results(part); });
    shorten(box, all_axes, [this](const LineBox& part) { return holds_input(part); });
    if (!joins_lines_ && box.along.extent != length) {
        shorten(box, line_axes, [carries](const LineBox& part) { return part.lines() <= carries; });
    }
    return box;
}

}  // namespace upsweep::internal
