#include "upsweep/scan.hpp"

#include <algorithm>

#include "ops/argument_checks.hpp"
#include "ops/operation.hpp"
#include "ops/scan/planner.hpp"

namespace upsweep {
namespace internal {
namespace {

Result<void> check_combination(const ScanOptions& options) {
    if (options.kind != Kind::inclusive && options.kind != Kind::exclusive) {
        return invalid("kind", "is not a Kind");
    }
    const Layout layout = options.layout;
    if (layout < Layout::flat || layout > Layout::tensor_axis) {
        return invalid("layout", "is not a Layout");
    }
    if (options.reverse && layout != Layout::flat && layout != Layout::tensor_axis) {
        return unsupported("reverse", "goes with the flat and tensor layouts only");
    }
    if (options.gpu_count && layout != Layout::flat && layout != Layout::head_flags) {
        return unsupported("gpu_count", "goes with the flat and head-flag layouts only");
    }
    if (options.gpu_count && options.reverse) {
        return unsupported("gpu_count", "goes with forward scans only, not with reverse");
    }
    const bool is_flat_f32_sum =
        layout == Layout::flat && options.type == Type::f32 && options.op == Op::add;
    if (options.reproducible && !is_flat_f32_sum) {
        return unsupported("reproducible", "goes with flat f32 sums only");
    }
    return {};
}

Result<void> check_resets(Span<std::uint64_t> resets, std::uint64_t count) {
    const std::uint64_t* unsorted = std::is_sorted_until(resets.begin(), resets.end());
    if (unsorted != resets.end()) {
        return invalid("resets", "are not sorted: ", *unsorted, " follows ", *(unsorted - 1));
    }
    if (!resets.empty() && resets[resets.size() - 1] > count) {
        return invalid("resets", resets[resets.size() - 1], " is past the count, ", count);
    }
    return {};
}

}  // namespace

Result<Element> ScanPlanner::validate(const DeviceProfile& profile, const ScanOptions& options) {
    UPSWEEP_TRY(check_combination(options));
    UPSWEEP_TRY(check_algorithm(profile, options.algorithm));
    Result<Element> element = describe_element(profile, options.type, options.op, options.custom);
    if (element && options.in_place && element->input_words != element->words) {
        return unsupported("in_place", "the operator's lift makes the output wider than the input");
    }
    return element;
}

Result<void> ScanPlanner::check_layout(const ScanArguments& arguments) const {
    const Layout layout = options_.layout;
    UPSWEEP_TRY(check_declared("heads", is_given(arguments.heads), layout == Layout::head_flags,
                               "Layout::head_flags"));
    UPSWEEP_TRY(check_declared("resets", !arguments.resets.empty(), layout == Layout::reset_list,
                               "Layout::reset_list"));
    UPSWEEP_TRY(check_declared("shape", !arguments.shape.empty() || arguments.axis != 0,
                               layout == Layout::tensor_axis, "Layout::tensor_axis"));
    if (layout != Layout::tensor_axis) {
        return check_resets(arguments.resets, arguments.count);
    }
    if (!std::holds_alternative<std::monostate>(arguments.initial)) {
        return invalid("initial", "a scan along a tensor axis has none");
    }
    if (is_given(arguments.total)) {
        return invalid("total", "a scan along a tensor axis has none");
    }
    const Result<Axis> axis = find_axis(arguments.shape, arguments.axis, arguments.count);
    UPSWEEP_TRY(axis);
    if (axis->inner > 1 && axis->length * axis->inner > capacity()) {
        return too_large("shape", "a strided slab of ", axis->length, " x ", axis->inner,
                         " elements is more than a binding's ", capacity());
    }
    return {};
}

Result<void> ScanPlanner::check(const ScanArguments& arguments) const {
    const std::uint64_t count = arguments.count;
    UPSWEEP_TRY(check_count(count, max_count()));
    UPSWEEP_TRY(check_declared("gpu_count", is_given(arguments.gpu_count), options_.gpu_count,
                               "gpu_count"));
    UPSWEEP_TRY(check_layout(arguments));
    UPSWEEP_TRY(check_initial_value(arguments.initial, element_.bytes()));
    if (count != 0 && !options_.in_place && is_given(arguments.input) &&
        start_together(arguments.input, arguments.output)) {
        return invalid("output", "is the input, but the scan was created without in_place");
    }
    // A size with no buffer is a mistake, and would lose the carry.
    const bool wants_total = is_given(arguments.total) || arguments.total.size != 0;
    return check_ranges({
        reads("input", arguments.input, count * element_.input_bytes()),
        writes("output", arguments.output, count * element_.bytes(), "input"),
        writes("scratch", arguments.scratch, scratch_size(count)),
        reads_initial(arguments.initial, element_.bytes()),
        writes("total", arguments.total, wants_total ? element_.bytes() : 0, "initial"),
        reads("gpu_count", arguments.gpu_count, options_.gpu_count ? word_bytes : 0),
        reads("heads", arguments.heads,
              options_.layout == Layout::head_flags ? count * word_bytes : 0),
    });
}

Explanation explain(const Scan& scan, std::uint64_t count) {
    return Access::planner(scan).explain(count);
}

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Scan, "upsweep scan")

}  // namespace upsweep
