#include "ops/reduce/sizes.hpp"

#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {
namespace {

Result<void> measure_input(const ReduceJob& job, const ReduceArguments& arguments,
                           ReduceSizes& sizes) {
    UPSWEEP_TRY(check_shape(arguments.shape, arguments.count));
    const Result<std::uint64_t> bytes =
        check_strides("input_strides", arguments.shape, input_placement(job, arguments), false);
    UPSWEEP_TRY(bytes);
    sizes.input_bytes = *bytes;
    return {};
}

Result<void> measure_tensor(const ReduceJob& job, const ReduceArguments& arguments,
                            ReduceSizes& sizes) {
    const Shape shape = arguments.shape;
    const Result<std::size_t> axis = find_axis(shape, arguments.axis);
    UPSWEEP_TRY(axis);
    UPSWEEP_TRY(measure_input(job, arguments, sizes));
    if (job.gives_indices && shape[*axis] > no_index) {
        return too_large("shape", "a line of ", shape[*axis], " elements outgrows u32 indices");
    }
    const Result<std::uint64_t> lines = count_lines(shape, *axis);
    UPSWEEP_TRY(lines);
    const Result<std::uint64_t> bytes =
        check_strides("output_strides", shape, output_placement(job, arguments), true);
    UPSWEEP_TRY(bytes);
    sizes.results = *lines;
    sizes.output_bytes = *bytes;
    return {};
}

}  // namespace

Result<ReduceSizes> sizes_of(const ReduceJob& job, const ReduceArguments& arguments) {
    ReduceSizes sizes = {1, arguments.count * job.element.input.bytes, job.element.output.bytes};
    if (job.layout == Layout::tensor_axis) {
        UPSWEEP_TRY(measure_tensor(job, arguments, sizes));
    } else if (job.layout == Layout::segments) {
        sizes.results = arguments.segments.count;
        sizes.output_bytes *= sizes.results;
    } else if (!arguments.shape.empty() || !arguments.input_strides.empty()) {
        UPSWEEP_TRY(measure_input(job, arguments, sizes));
    }
    return sizes;
}

}  // namespace upsweep::internal
