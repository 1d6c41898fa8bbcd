#include "ops/argument_checks.hpp"
#include "ops/scan/planner.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {
namespace {

/// Whether the output's elements lie in the gaps between the input's, as fields of a struct do.
bool interleave(const ScanArguments& arguments, const Element& element, std::uint64_t period) {
    if (period == 0) {
        return false;
    }
    const std::uint64_t ahead =
        (arguments.output.offset % period + period - arguments.input.offset % period) % period;
    return ahead >= element.input.bytes && ahead + element.output.bytes <= period;
}

}  // namespace

Result<ScanPlanner::Sizes> ScanPlanner::check_view(const ScanArguments& arguments) const {
    const bool has_shape = is_tensor() || !arguments.shape.empty();
    const Shape shape = has_shape ? arguments.shape : Shape{&arguments.count, 1};
    const Result<std::size_t> axis = find_axis(shape, arguments.axis);
    UPSWEEP_TRY(axis);
    UPSWEEP_TRY(check_shape(shape, arguments.count));
    const auto input_bytes =
        check_strides("input_strides", shape, {arguments.input_strides, element_.input}, false);
    UPSWEEP_TRY(input_bytes);
    const auto output_bytes =
        check_strides("output_strides", shape, {arguments.output_strides, element_.output}, true);
    UPSWEEP_TRY(output_bytes);
    if (options_.monotone && is_tensor() && *axis + 1 != shape.size()) {
        return unsupported("axis", "a monotone sum goes along the last axis only");
    }
    if (std::holds_alternative<Value>(arguments.initial) &&
        element_.words > UPSWEEP_LINE_INITIAL_WORDS) {
        return unsupported("initial", "a view takes a CPU value of at most ",
                           UPSWEEP_LINE_INITIAL_WORDS, " words; give a range");
    }
    const auto lines = options_.line_carries ? count_lines(shape, *axis) : std::uint64_t{1};
    UPSWEEP_TRY(lines);
    if (arguments.count == 0) {
        return Sizes{0, 0, *lines};
    }
    const View view = view_of(arguments);
    if (options_.in_place && start_together(arguments.input, arguments.output) &&
        !view.has_equal_strides()) {
        return invalid("output_strides",
                       "differ from those of the input, which the output replaces");
    }
    UPSWEEP_TRY(out_of_place_.check(arguments, view));
    return Sizes{*input_bytes, *output_bytes, *lines,
                 interleave(arguments, element_, view.common_stride())};
}

Result<void> ScanPlans::check(const ScanArguments& arguments, const View& view) const {
    return lines_ ? lines_->check(arguments, view) : Result<void>();
}

View ScanPlanner::view_of(const ScanArguments& arguments) const {
    const Shape shape = arguments.shape.empty() ? Shape{&arguments.count, 1} : arguments.shape;
    return {shape,
            is_tensor() ? std::optional(*find_axis(shape, arguments.axis)) : std::nullopt,
            {arguments.input_strides, element_.input},
            {arguments.output_strides, element_.output}};
}

}  // namespace upsweep::internal
