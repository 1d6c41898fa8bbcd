#include "ops/scan/planner.hpp"

#include <algorithm>

#include "ops/argument_checks.hpp"
#include "ops/operation.hpp"

namespace upsweep::internal {
namespace {

ScanOptions out_of_place(ScanOptions options) {
    options.in_place = false;
    return options;
}

}  // namespace

ScanPlanner::ScanPlanner(KernelFactory& factory, const Element& element, const ScanOptions& options)
    : device(&factory.device()),
      options_(options),
      element_(element),
      // There is one more offset than segments.
      max_segments_(options.layout == Layout::segments ? binding_capacity(factory.limits(), 1) - 1
                                                       : 0),
      out_of_place_(factory, element, out_of_place(options)) {
    if (options.in_place) {
        in_place_.emplace(factory, element, options);
    }
}

ScanPlanner::~ScanPlanner() = default;

std::uint64_t ScanPlanner::max_count() const {
    const bool is_one_binding = options_.gpu_count || options_.layout == Layout::segments;
    return std::min(is_one_binding ? out_of_place_.main_tiles().capacity() : max_split_count,
                    element_.max_count);
}

std::uint64_t ScanPlanner::scratch_size(std::uint64_t count) const {
    return std::max(out_of_place_.scratch_size(count),
                    in_place_ ? in_place_->scratch_size(count) : 0);
}

Explanation ScanPlanner::explain(std::uint64_t count) const {
    return (in_place_ ? *in_place_ : out_of_place_).main_tiles().explain(count);
}

void ScanPlanner::plan(CommandSink& sink, const ScanArguments& arguments) const {
    const bool has_no_segments =
        options_.layout == Layout::segments && arguments.segments.count == 0;
    if ((arguments.count == 0 || has_no_segments) && !is_given(arguments.total)) {
        return;
    }
    const bool is_in_place = in_place_ && start_together(arguments.input, arguments.output);
    View view(Dimension{});
    if constexpr (UPSWEEP_HAS_SCAN) {
        if (takes_views(options_)) {
            view = view_of(arguments);
        }
    }
    (is_in_place ? *in_place_ : out_of_place_)
        .plan(sink, with_converted_initial(arguments, element_), view);
}

}  // namespace upsweep::internal
