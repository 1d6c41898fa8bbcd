#include "ops/scan/column_walk.hpp"

#include <algorithm>

namespace upsweep::internal {
namespace {

/// Lines this short would leave most of a tile empty.
constexpr std::uint32_t short_line = 16;
/// The lines of neighbouring threads then share cache lines, however they lie.
constexpr std::uint32_t very_short_line = 8;

}  // namespace

ColumnWalk::ColumnWalk(KernelFactory& factory, const TileJob& job)
    : max_workgroups_(factory.limits().max_workgroups),
      filling_lines_(factory.tuning().walked_lines) {
    Parameters kernel =
        with_shape(job.parameters, factory.tuning().for_words(job.element.words).column_walk, 1);
    kernel.threads = std::min(kernel.threads, factory.limits().max_invocations);
    kernel.scattered = !job.element.fills_quads();
    BindingUses bindings = job.data_bindings;
    for (BindingUse& use : bindings) {
        use.views = kernel.scattered ? Views::words : use.views;
    }
    add_small_ranges(bindings, {true, false, true});
    kernel_ = factory.make(kernels::column_walk, job.element, kernel, bindings);
}

bool ColumnWalk::suits(const Extent& extent) const {
    return extent.count <= very_short_line ||
           (extent.neighbours >= usual_band_columns &&
            (extent.lines >= filling_lines_ || extent.count <= short_line));
}

void ColumnWalk::record(CommandSink& sink, Buffers buffers, LinesConstants constants,
                        std::uint32_t lines) const {
    read_replaced_range(*kernel_, buffers, constants);
    kernel_->dispatch(sink, buffers, constants,
                      std::min(divide_up(lines, kernel_->parameters().threads), max_workgroups_));
}

}  // namespace upsweep::internal
