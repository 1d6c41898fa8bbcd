#include "ops/scan/plans.hpp"

#include <algorithm>

#include "ops/scan/jobs.hpp"

namespace upsweep::internal {

ScanPlans::ScanPlans(KernelFactory& factory, const Element& element, const ScanOptions& options)
    : input_bytes_(element.input.bytes) {
    const bool is_tensor = options.layout == Layout::tensor_axis;
    PathChoice choice =
        choose_path(factory.profile(), options.algorithm, work_of_scan(options.in_place));
    // The kernels for lines can take any axis. One workgroup has only one kernel, and the wider an
    // element, the longer its kernels take to compile.
    const bool only_lines =
        options.strided || options.line_carries ||
        (is_tensor && (choice.path == Path::one_workgroup || element.words > quad_words));
    choice.allows_stateless = choice.allows_stateless && (!is_tensor || element.words == 1);
    if (!only_lines) {
        contiguous_.emplace(factory, element, options, choice);
    }
    if constexpr (UPSWEEP_HAS_SCAN) {
        if (only_lines || (is_tensor && !options.monotone)) {
            if (options.monotone) {
                choice = {Path::one_workgroup, "a view's monotone sums take their tiles in turn"};
            }
            TileJob job = lines_job(factory.tuning(), element, options, !only_lines);
            job.pack = &kernels::lines;
            lines_.emplace(factory, job, options, choice);
        }
    }
}

const TilePlanner& ScanPlans::main_tiles() const {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor makes one or both.
    return contiguous_ ? contiguous_->tiles() : lines_->tiles();
}

std::uint64_t ScanPlans::scratch_size(std::uint64_t count) const {
    const std::uint64_t bytes =
        contiguous_ ? contiguous_->scratch_size(count) : main_tiles().scratch_size(count);
    if constexpr (UPSWEEP_HAS_SCAN) {
        if (lines_) {
            return std::max(bytes, lines_->scratch_size(count));
        }
    }
    return bytes;
}

void ScanPlans::plan(CommandSink& sink, const ScanArguments& arguments, const View& view) const {
    // A flat call has no axis, and so a stride of 0.
    if (contiguous_ && view.along.stride.input <= input_bytes_) {
        contiguous_->plan(sink, arguments, view.along.extent);
    } else if constexpr (UPSWEEP_HAS_SCAN) {
        if (lines_) {
            lines_->plan(sink, arguments, view);
        }
    }
}

}  // namespace upsweep::internal
