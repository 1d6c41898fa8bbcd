#include "upsweep/sort.hpp"

#include "kernel/ranges.hpp"
#include "ops/argument_checks.hpp"
#include "ops/operation.hpp"
#include "ops/sort/long_sort.hpp"
#include "ops/sort/short_sort.hpp"
#include "ops/view.hpp"

namespace upsweep {
namespace internal {
namespace {

SortJob job_of(const Element& key, const SortOptions& options) {
    SortJob job{key, options.payload_words, options.descending, options.indices};
    if (options.layout != Layout::flat) {
        job.lines = options.layout == Layout::segments ? Lines::segments : Lines::rows;
    }
    job.gpu_count = options.gpu_count;
    job.algorithm = options.algorithm;
    return job;
}

SortCall call_of(const SortArguments& arguments) {
    SortCall call(arguments);
    call.split_into_rows(arguments.shape);
    call.gpu_count = arguments.gpu_count;
    call.offsets = arguments.segments.offsets;
    call.segments = static_cast<std::uint32_t>(arguments.segments.count);
    return call;
}

}  // namespace

/// Lines that fit a tile are sorted in shared memory, and longer ones take radix passes.
class SortPlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const SortOptions& options);
    SortPlanner(KernelFactory& factory, const Element& key, const SortOptions& options)
        : device(&factory.device()),
          job_(job_of(key, options)),
          short_(factory, job_),
          long_(factory, job_, short_.lengths()) {}

    [[nodiscard]] std::uint64_t max_count() const { return long_.max_count(); }
    [[nodiscard]] std::uint64_t max_segments() const;
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;
    [[nodiscard]] Explanation explain(std::uint64_t count) const;
    Result<void> check(const SortArguments& arguments) const;
    void plan(CommandSink& sink, const SortArguments& arguments) const;

    const DeviceBackend* device;

private:
    Result<void> check_layout(const SortArguments& arguments) const;
    void sort_segments(CommandSink& sink, const SortCall& call) const;

    SortJob job_;
    ShortSort short_;
    LongSort long_;
};

Result<Element> SortPlanner::validate(const DeviceProfile& profile, const SortOptions& options) {
    const Layout layout = options.layout;
    if (layout != Layout::flat && layout != Layout::tensor_axis && layout != Layout::segments) {
        return invalid("layout", "a sort's is flat, tensor_axis or segments");
    }
    if (options.gpu_count && layout == Layout::tensor_axis) {
        return unsupported("gpu_count", "goes with the flat layout and with segments only");
    }
    if (options.algorithm == Algorithm::one_workgroup) {
        return unsupported(
            "algorithm", "one_workgroup is for scans, compactions and runs of keys, not for sorts");
    }
    if (options.algorithm == Algorithm::single_pass && layout != Layout::flat) {
        return unsupported("algorithm", "only a flat sort can ask for the single pass");
    }
    UPSWEEP_TRY(check_algorithm(profile, options.algorithm));
    return SortJob::describe_key(profile, options.type, options.payload_words);
}

std::uint64_t SortPlanner::max_segments() const {
    // There is one more offset than segments.
    return job_.lines == Lines::segments ? binding_capacity(device->profile().capabilities, 1) - 1
                                         : 0;
}

std::uint64_t SortPlanner::scratch_size(std::uint64_t count) const {
    const auto keys = static_cast<std::uint32_t>(std::min(count, max_count()));
    const std::uint32_t without_scratch = job_.lines == Lines::segments ? 0 : short_.longest_line();
    return keys <= without_scratch ? 0 : long_.scratch_size(keys);
}

Explanation SortPlanner::explain(std::uint64_t count) const {
    if (count > short_.longest_line()) {
        return long_.passes().explain();
    }
    const Parameters& kernel = short_.kernel_for(count);
    return {Path::one_tile, kernel.tile(), kernel.threads, false, "the keys fit a workgroup"};
}

Result<void> SortPlanner::check_layout(const SortArguments& arguments) const {
    UPSWEEP_TRY(check_declared("shape", !arguments.shape.empty(), job_.lines == Lines::rows,
                               "Layout::tensor_axis"));
    UPSWEEP_TRY(check_segments(arguments.segments, job_.lines == Lines::segments, max_segments()));
    if (job_.lines == Lines::rows) {
        if (arguments.shape.empty()) {
            return invalid("shape", "is empty, and Layout::tensor_axis needs one");
        }
        UPSWEEP_TRY(find_axis(arguments.shape, -1));
        UPSWEEP_TRY(check_shape(arguments.shape, arguments.count));
    }
    return {};
}

Result<void> SortPlanner::check(const SortArguments& arguments) const {
    UPSWEEP_TRY(check_count(arguments.count, max_count()));
    UPSWEEP_TRY(check_layout(arguments));
    return call_of(arguments).check(job_, scratch_size(arguments.count));
}

void SortPlanner::plan(CommandSink& sink, const SortArguments& arguments) const {
    SortCall call = call_of(arguments);
    if (call.count == 0) {
        return;
    }
    call.cut_ranges(job_);
    if (job_.lines == Lines::segments) {
        sort_segments(sink, call);
    } else if (call.length <= short_.longest_line()) {
        short_.record(sink, call, {});
    } else {
        long_.record(sink, call);
    }
}

void SortPlanner::sort_segments(CommandSink& sink, const SortCall& call) const {
    if (call.segments == 0) {
        return;
    }
    if (short_.takes_offsets(call)) {
        short_.record(sink, call, {ListOf::offsets, call.offsets});
        return;
    }
    const LineTiles::Survey survey = long_.passes().tiles().survey(sink, call);
    short_.record(sink, call, {ListOf::heads, survey.heads});
    if (is_given(survey.medium_lines)) {
        short_.record(sink, call, {ListOf::medium_lines, survey.medium_lines});
    }
    if (call.count > short_.longest_line()) {
        long_.record(sink, call);
    }
}

Explanation explain(const Sort& sort, std::uint64_t count) {
    return Access::planner(sort).explain(count);
}

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Sort, "upsweep sort")

std::uint64_t Sort::max_segments() const {
    return planner_->max_segments();
}

}  // namespace upsweep
