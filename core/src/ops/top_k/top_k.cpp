#include "upsweep/top_k.hpp"

#include "ops/argument_checks.hpp"
#include "ops/operation.hpp"
#include "ops/sort/long_sort.hpp"
#include "ops/top_k/first_key.hpp"
#include "ops/top_k/selection.hpp"
#include "ops/view.hpp"

namespace upsweep {
namespace internal {
namespace {

SortJob job_of(const Element& key, const TopKOptions& options) {
    SortJob job{key, options.payload_words, options.descending, options.indices, Lines::rows};
    job.truncates = true;
    return job;
}

SortCall call_of(const TopKArguments& arguments) {
    SortCall call(arguments);
    call.split_into_rows(arguments.shape);
    call.kept = static_cast<std::uint32_t>(arguments.k);
    return call;
}

}  // namespace

/// Selects candidates, and sorts those. Only where k is large are whole rows sorted.
class TopKPlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const TopKOptions& options) {
        return SortJob::describe_key(profile, options.type, options.payload_words);
    }
    TopKPlanner(KernelFactory& factory, const Element& key, const TopKOptions& options)
        : device(&factory.device()),
          job_(job_of(key, options)),
          first_key_(factory, options),
          short_(factory, job_),
          selection_(factory, job_, short_.longest_line()),
          long_(factory, job_, short_.lengths()) {}

    [[nodiscard]] std::uint64_t max_count() const { return long_.max_count(); }
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;
    [[nodiscard]] std::uint64_t scratch_size(const TopKArguments& arguments) const;
    Result<void> check(const TopKArguments& arguments) const;
    void plan(CommandSink& sink, const TopKArguments& arguments) const;

    const DeviceBackend* device;

private:
    Result<void> check_dimensions(const TopKArguments& arguments) const;
    /// A short input needs no scratch otherwise.
    [[nodiscard]] bool takes_first_key(const SortCall& call) const {
        return call.count > short_.longest_line() && first_key_.suits(call);
    }
    [[nodiscard]] bool sorts_long_rows(const SortCall& call) const {
        return call.length > short_.longest_line() && call.kept > selection_.largest_k();
    }

    SortJob job_;
    FirstKey first_key_;
    ShortSort short_;
    Selection selection_;
    LongSort long_;
};

std::uint64_t TopKPlanner::scratch_size(std::uint64_t count) const {
    const auto keys = static_cast<std::uint32_t>(std::min(count, max_count()));
    return keys <= short_.longest_line() ? 0 : long_.scratch_size(keys);
}

std::uint64_t TopKPlanner::scratch_size(const TopKArguments& arguments) const {
    const SortCall call = call_of(arguments);
    if (!check_dimensions(arguments) || sorts_long_rows(call)) {
        return scratch_size(arguments.count);
    }
    if (takes_first_key(call)) {
        return first_key_.scratch_size(call.count);
    }
    return call.kept == 0 || call.length <= short_.longest_line() ? 0
                                                                  : selection_.scratch_size(call);
}

Result<void> TopKPlanner::check_dimensions(const TopKArguments& arguments) const {
    UPSWEEP_TRY(check_count(arguments.count, max_count()));
    std::uint64_t length = arguments.count;
    if (!arguments.shape.empty()) {
        UPSWEEP_TRY(find_axis(arguments.shape, -1));
        UPSWEEP_TRY(check_shape(arguments.shape, arguments.count));
        length = arguments.shape[arguments.shape.size() - 1];
    }
    if (!arguments.k.is_set()) {
        return invalid("k", "was never set");
    }
    if (arguments.k > length) {
        return invalid("k", arguments.k.value(), " is more than the ", length, " keys of a line");
    }
    return {};
}

Result<void> TopKPlanner::check(const TopKArguments& arguments) const {
    UPSWEEP_TRY(check_dimensions(arguments));
    return call_of(arguments).check(job_, scratch_size(arguments));
}

void TopKPlanner::plan(CommandSink& sink, const TopKArguments& arguments) const {
    SortCall call = call_of(arguments);
    if (call.count == 0 || call.kept == 0) {
        return;
    }
    call.cut_ranges(job_);
    if (takes_first_key(call)) {
        first_key_.record(sink, call);
    } else if (sorts_long_rows(call)) {
        long_.record(sink, call);
    } else {
        short_.record(sink, call, selection_.record(sink, call));
    }
}

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(TopK, "upsweep top k")

std::uint64_t TopK::scratch_size(const TopKArguments& arguments) const {
    return planner_->scratch_size(arguments);
}

}  // namespace upsweep
