#include "ops/scan/column_walk.hpp"

#include <algorithm>

#include "interface/column_walk.h"
#include "tile/fitting.hpp"

namespace upsweep::internal {

ColumnWalk::ColumnWalk(KernelFactory& factory, const Element& element, const Parameters& parameters)
    : max_workgroups_(factory.limits().max_workgroups) {
    Parameters kernel =
        with_shape(parameters, factory.tuning().for_words(element.words).column_walk, 1);
    kernel.threads = std::min(kernel.threads, factory.limits().max_invocations);
    kernel.strided = true;
    kernel_ = factory.make("column_walk", element, kernel,
                           {{output_role, Views::words, kernel.in_place},
                            {input_role, Views::words, kernel.in_place}});
}

void ColumnWalk::record(CommandSink& sink, const Range& input, const Range& output,
                        const Axis& axis, std::uint32_t lines) const {
    Buffers buffers;
    buffers[input_role] = input;
    buffers[output_role] = output;
    ColumnWalkConstants constants;
    constants.lines = lines;
    constants.line_length = static_cast<std::uint32_t>(axis.length);
    constants.stride = static_cast<std::uint32_t>(axis.inner);
    kernel_->dispatch(sink, buffers, constants,
                      std::min(divide_up(lines, kernel_->parameters().threads), max_workgroups_));
}

}  // namespace upsweep::internal
