#include "ops/reduce/line_view.hpp"

#include <algorithm>
#include <utility>

#include "interface/reduce_lines.h"
#include "kernel/ranges.hpp"
#include "ops/fold.hpp"
#include "ops/reduce/sizes.hpp"

namespace upsweep::internal {
namespace {

/// The kernel numbers its lines along an inner and an outer one.
constexpr std::size_t line_dimensions = 2;

/// In C order, with the strides of all arrays.
View collect_axes(const ReduceJob& job, const ReduceArguments& arguments) {
    const bool is_flat = job.layout == Layout::flat;
    const Placement input = input_placement(job, arguments);
    const Placement output = is_flat ? input : output_placement(job, arguments);
    View view(arguments.shape, output.dropped_axis, input, output);
    view.along.stride.index = 1;
    // An array in C order that the call lacks would only keep axes from merging.
    std::uint64_t in_c_order =
        job.gives_indices || (!is_flat && std::holds_alternative<Range>(arguments.initial)) ? 1 : 0;
    for (Dimension& axis : view.others) {
        Distance& stride = axis.stride;
        const std::uint64_t step = std::exchange(in_c_order, in_c_order * axis.extent);
        stride = is_flat ? Distance{stride.input, 0, 0, step}
                         : Distance{stride.input, stride.output, step};
    }
    return view;
}

/// Of axes in the input's order, the kernel gets the innermost and the longest of the rest.
void choose_line_axes(View& view, const BoxRules& folding) {
    constexpr Reversal of_results = {false, true};
    Fold(view, 0, of_results, folding).apply(view, 0);
    if (view.others.size() <= line_dimensions) {
        return;
    }
    Fold longest(view, 1, of_results, folding);
    for (std::size_t first = 2; first < view.others.size(); ++first) {
        const Fold fold(view, first, of_results, folding);
        longest = fold.dimension.extent > longest.dimension.extent ? fold : longest;
    }
    longest.apply(view, 1);
}

/// Exchanges the kernel's dimensions for others, where that saves many boxes.
void improve_axes(View& view, const BoxRules& rules) {
    for (Dimension* own : {&view.others[1], &view.others[0], &view.along}) {
        const bool is_fixed = own->has_radices() || (own == &view.along && !rules.joins_lines);
        for (std::size_t other = line_dimensions; other < view.others.size() && !is_fixed;
             ++other) {
            const std::uint64_t before = Boxes(view, rules).size();
            std::swap(*own, view.others[other]);
            // An exchange that saves little is not worth loads that may coalesce less.
            if (Boxes(view, rules).size() > before / 2) {
                std::swap(*own, view.others[other]);
            }
        }
    }
}

/// Within a box, a lower number then means a lower index.
void sort_by_index(View& view) {
    const std::size_t taken = std::min(view.others.size(), line_dimensions);
    for (std::size_t first = 0; first < taken; ++first) {
        Dimension& lower = first == 0 ? view.along : view.others[first - 1];
        for (std::size_t other = first; other < taken; ++other) {
            if (view.others[other].stride.index < lower.stride.index) {
                std::swap(lower, view.others[other]);
            }
        }
    }
}

View strided_view(const ReduceJob& job, const ReduceArguments& arguments, const BoxRules& rules) {
    const bool is_flat = job.layout == Layout::flat;
    View view = collect_axes(job, arguments);
    const bool has_c_order = is_flat && (job.gives_indices || rules.keeps_order);
    if (!has_c_order) {
        view.sort_by(&Distance::input);
    }
    // Axes are folded only where they are too many for the kernel, and one box can take them all.
    const bool needs_radices = is_flat ? has_c_order && view.others.size() > line_dimensions + 1
                                       : view.others.size() > line_dimensions;
    const bool may_fold = needs_radices && job.element.words <= UPSWEEP_REDUCE_RADIX_WORDS &&
                          arguments.count <= rules.elements && view.reach().is_within(rules.reach);
    BoxRules folding = rules;
    folding.lines = may_fold ? rules.lines : 1;
    if (is_flat) {
        const Fold fold(view, 0, {true, false}, folding);
        view.along = fold.dimension;
        view.others.erase(0, fold.count);
    } else if (view.others.size() > line_dimensions) {
        choose_line_axes(view, folding);
    }
    if (!rules.keeps_order && view.others.size() > line_dimensions) {
        improve_axes(view, rules);
    }
    if (is_flat && job.gives_indices) {
        sort_by_index(view);
    }
    return view;
}

}  // namespace

BoxRules line_rules(const Capabilities& limits, const ReduceJob& job) {
    BoxRules rules(limits, job.element);
    rules.elements = elements_in_binding(limits, job.element.input.bytes);
    rules.dimensions = line_dimensions;
    rules.joins_lines = job.layout == Layout::flat;
    rules.keeps_order = rules.joins_lines && !job.element.commutative && !job.gives_indices;
    return rules;
}

View line_view(const ReduceJob& job, const ReduceArguments& arguments, const BoxRules& rules) {
    if (job.layout == Layout::flat && (arguments.input_strides.empty() || arguments.count <= 1)) {
        return View({arguments.count, {job.element.input.bytes, 0, 0, 1}});
    }
    return strided_view(job, arguments, rules);
}

}  // namespace upsweep::internal
