#include "ops/scan/planner.hpp"

#include <algorithm>

#include "ops/operation.hpp"
#include "ops/scan/jobs.hpp"

namespace upsweep::internal {

ScanPlanner::ScanPlanner(KernelFactory& factory, const Element& element, const ScanOptions& options)
    : device(&factory.device()), options_(options), element_(element) {
    PathChoice choice = choose_path(factory.profile(), options.algorithm, options.in_place);
    // The kernels for lines can take any axis. One workgroup has only one kernel, and the wider an
    // element, the longer its kernels take to compile.
    const bool only_lines =
        options.strided || options.line_carries ||
        (is_tensor() && (choice.path == Path::one_workgroup || element.words > quad_words));
    choice.allows_stateless = choice.allows_stateless && (!is_tensor() || element.words == 1);
    if (!only_lines) {
        contiguous_.emplace(factory, element, options, choice);
    }
    if (only_lines || (is_tensor() && !options.monotone)) {
        if (options.monotone) {
            choice = {Path::one_workgroup, "a view's monotone sums take their tiles in turn"};
        }
        lines_.emplace(factory, lines_job(factory.tuning(), element, options, !only_lines), options,
                       choice);
    }
}

const TilePlanner& ScanPlanner::main_tiles() const {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor makes one or both.
    return contiguous_ ? contiguous_->tiles() : lines_->tiles();
}

std::uint64_t ScanPlanner::max_count() const {
    return options_.gpu_count ? main_tiles().capacity() : max_split_count;
}

std::uint64_t ScanPlanner::scratch_size(std::uint64_t count) const {
    return std::max(main_tiles().scratch_size(count), lines_ ? lines_->scratch_size(count) : 0);
}

Explanation ScanPlanner::explain(std::uint64_t count) const {
    return main_tiles().explain(count);
}

View ScanPlanner::view_of(const ScanArguments& arguments) const {
    const Shape shape = arguments.shape.empty() ? Shape{&arguments.count, 1} : arguments.shape;
    return {shape,
            is_tensor() ? std::optional(*find_axis(shape, arguments.axis)) : std::nullopt,
            {arguments.input_strides, element_.input},
            {arguments.output_strides, element_.output}};
}

void ScanPlanner::plan(CommandSink& sink, const ScanArguments& arguments) const {
    if (arguments.count == 0 && !is_given(arguments.total)) {
        return;
    }
    if (contiguous_ && !is_tensor()) {
        contiguous_->plan(sink, arguments, 1);
        return;
    }
    const View view = view_of(arguments);
    if (contiguous_ && view.along.input_stride <= element_.input.bytes) {
        contiguous_->plan(sink, arguments, view.along.extent);
    } else if (lines_) {
        lines_->plan(sink, arguments, view);
    }
}

}  // namespace upsweep::internal
