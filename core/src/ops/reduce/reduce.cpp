#include "upsweep/reduce.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"
#include "ops/custom_checks.hpp"
#include "ops/operation.hpp"
#include "ops/reduce/reduction.hpp"
#include "ops/reduce/sizes.hpp"

namespace upsweep {
namespace internal {
namespace {

bool gives_indices(const ReduceOptions& options) {
    return (options.custom == nullptr || !options.custom->has_operator) &&
           (options.op == Op::argmin || options.op == Op::argmax);
}

Result<void> check_reduce_layout(const ReduceOptions& options) {
    const Layout layout = options.layout;
    if (layout < Layout::flat || layout > Layout::segments) {
        return invalid("layout", "is not a Layout");
    }
    if (layout == Layout::head_flags || layout == Layout::reset_list) {
        return unsupported("layout", "a reduction is flat, along a tensor's axis or by segments");
    }
    if (options.strided && layout == Layout::segments) {
        return unsupported("strided", "goes with the flat and tensor layouts only");
    }
    if (options.gpu_count && (options.strided || layout == Layout::tensor_axis)) {
        return unsupported("gpu_count", "does not go with tensors or strides");
    }
    return {};
}

Result<Element> describe_reduced(const DeviceProfile& profile, const ReduceOptions& options) {
    if (!gives_indices(options)) {
        return describe_element(profile, options.type, options.op, options.custom,
                                options.output_type);
    }
    if (options.output_type.value_or(options.type) != options.type) {
        return unsupported("output_type", "argmin and argmax give elements as they are");
    }
    return describe_contender(profile, options.type, options.op);
}

std::unique_ptr<const Reduction> make_reduction(KernelFactory& factory, const ReduceJob& job) {
    if (job.layout == Layout::segments) {
        return make_segment_reduction(factory, job);
    }
    const bool is_plain = job.layout == Layout::flat && !job.gives_indices && !job.strided &&
                          !job.element.output.is_narrow();
    return is_plain ? make_flat_reduction(factory, job) : make_tensor_reduction(factory, job);
}

}  // namespace

class ReducePlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const ReduceOptions& options) {
        UPSWEEP_TRY(check_reduce_layout(options));
        Result<Element> element = describe_reduced(profile, options);
        if (!element || options.custom == nullptr) {
            return element;
        }
        element = with_load_and_store(*element, *options.custom, /*store=*/{});
        if (element && element->custom.loads &&
            (options.layout != Layout::flat || options.strided)) {
            return unsupported(options.strided ? "strided" : "layout",
                               "a custom `load` goes with the flat layout, without strides");
        }
        return element;
    }

    ReducePlanner(KernelFactory& factory, const Element& element, const ReduceOptions& options)
        : device(&factory.device()),
          job_{element, options.layout, gives_indices(options), options.gpu_count, options.strided},
          reduction_(make_reduction(factory, job_)) {}

    [[nodiscard]] std::uint64_t max_count() const {
        return std::min(reduction_->max_count(), job_.element.max_count);
    }

    [[nodiscard]] std::uint64_t max_segments() const { return reduction_->max_segments(); }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const {
        return reduction_->scratch_size(count);
    }

    Result<void> check(const ReduceArguments& arguments) const {
        UPSWEEP_TRY(check_count(arguments.count, max_count()));
        UPSWEEP_TRY(check_declarations(arguments));
        UPSWEEP_TRY(check_start(arguments.initial));
        const Result<ReduceSizes> sizes = sizes_of(job_, arguments);
        UPSWEEP_TRY(sizes);
        UPSWEEP_TRY(reduction_->check(arguments));
        const std::uint64_t initial_bytes = sizes->results * job_.element.bytes();
        const bool has_output = !job_.gives_indices || is_given(arguments.output);
        // One thread reads a line's initial value and writes its result.
        const bool may_replace = sizes->results == 1 || (arguments.output_strides.empty() &&
                                                         sizes->output_bytes == initial_bytes);
        return check_ranges(
            {
                reads("input", arguments.input, job_.element.custom.loads ? 0 : sizes->input_bytes)
                    .in_units_of(job_.element.input.unit_bytes()),
                writes("output", arguments.output, has_output ? sizes->output_bytes : 0,
                       may_replace ? "initial" : "")
                    .in_units_of(job_.element.output.unit_bytes()),
                writes("scratch", arguments.scratch, scratch_size(arguments.count)),
                reads_initial(arguments.initial, initial_bytes),
                reads("gpu_count", arguments.gpu_count, job_.gpu_count ? word_bytes : 0),
                reads("segments.offsets", arguments.segments.offsets,
                      offset_bytes(arguments.segments)),
                writes("indices", arguments.indices,
                       job_.gives_indices ? bytes_of_words(sizes->results) : 0),
            },
            job_.element.custom, arguments.custom, *device, arguments.count);
    }

    void plan(CommandSink& sink, const ReduceArguments& arguments) const {
        reduction_->plan(sink, with_converted_initial(arguments, job_.element));
    }

    const DeviceBackend* device;

private:
    Result<void> check_declarations(const ReduceArguments& arguments) const {
        const bool is_tensor = job_.layout == Layout::tensor_axis;
        UPSWEEP_TRY(check_declared("gpu_count", is_given(arguments.gpu_count), job_.gpu_count,
                                   "gpu_count"));
        UPSWEEP_TRY(check_declared("shape", !arguments.shape.empty(),
                                   job_.layout != Layout::segments,
                                   "the flat or the tensor layout"));
        UPSWEEP_TRY(
            check_declared("axis", arguments.axis.is_set(), is_tensor, "Layout::tensor_axis"));
        UPSWEEP_TRY(check_declared("input_strides", !arguments.input_strides.empty(), job_.strided,
                                   "strided"));
        UPSWEEP_TRY(check_declared("output_strides", !arguments.output_strides.empty(),
                                   job_.strided && is_tensor, "strided and Layout::tensor_axis"));
        UPSWEEP_TRY(
            check_segments(arguments.segments, job_.layout == Layout::segments, max_segments()));
        UPSWEEP_TRY(check_replaced("input", arguments.input, job_.element.custom.loads, "load"));
        return check_declared("indices", is_given(arguments.indices), job_.gives_indices,
                              "Op::argmin or Op::argmax");
    }

    Result<void> check_start(const Initial& initial) const {
        if (job_.gives_indices && !std::holds_alternative<std::monostate>(initial)) {
            return invalid("initial", "argmin and argmax take none");
        }
        if (job_.layout == Layout::segments && std::holds_alternative<Range>(initial)) {
            return invalid("initial", "segments take only a CPU value");
        }
        UPSWEEP_TRY(convert_initial(initial, job_.element));
        return {};
    }

    ReduceJob job_;
    std::unique_ptr<const Reduction> reduction_;
};

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Reduce, "upsweep reduce")

std::uint64_t Reduce::max_segments() const {
    return planner_->max_segments();
}

}  // namespace upsweep
