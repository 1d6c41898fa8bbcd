#include "upsweep/scan.hpp"

#include <algorithm>

#include "ops/custom_checks.hpp"
#include "ops/left_out.hpp"
#include "ops/operation.hpp"
#include "ops/scan/least_part.hpp"
#include "ops/scan/planner.hpp"

namespace upsweep {
namespace internal {
namespace {

Result<void> check_combination(const ScanOptions& options) {
    if (options.kind != Kind::inclusive && options.kind != Kind::exclusive) {
        return invalid("kind", "is not a Kind");
    }
    const Layout layout = options.layout;
    if (layout < Layout::flat || layout > Layout::segments) {
        return invalid("layout", "is not a Layout");
    }
    const bool is_flat_or_tensor = layout == Layout::flat || layout == Layout::tensor_axis;
    if (options.reverse && !is_flat_or_tensor) {
        return unsupported("reverse", "goes with the flat and tensor layouts only");
    }
    if (options.gpu_count && (layout == Layout::reset_list || layout == Layout::tensor_axis)) {
        return unsupported("gpu_count", "goes with the flat, head-flag and segment layouts only");
    }
    if (options.gpu_count && options.reverse) {
        return unsupported("gpu_count", "goes with forward scans only, not with reverse");
    }
    if (options.strided && (!is_flat_or_tensor || options.gpu_count)) {
        return unsupported("strided", "goes with the flat and tensor layouts, and a CPU count");
    }
    if (options.line_carries && layout != Layout::tensor_axis) {
        return invalid("line_carries", "goes with Layout::tensor_axis only");
    }
    if (options.byte_flags && layout != Layout::head_flags) {
        return invalid("byte_flags", "goes with Layout::head_flags only");
    }
    return {};
}

Result<void> check_sum(const ScanOptions& options) {
    const Type type = options.type;
    if (options.op == Op::argmin || options.op == Op::argmax) {
        return unsupported("op", "argmin and argmax are reductions");
    }
    const bool is_flat_sum = options.layout == Layout::flat && options.op == Op::add;
    if (options.reproducible && (!is_flat_sum || type != Type::f32 || options.strided)) {
        return unsupported("reproducible", "goes with flat f32 sums only, without strides");
    }
    if (!options.monotone) {
        return {};
    }
    if (options.op != Op::add || (type != Type::f32 && type != Type::f16 && type != Type::bf16)) {
        return unsupported("monotone", "goes with sums of f32, f16 and bf16 only");
    }
    if (options.layout != Layout::flat && options.layout != Layout::tensor_axis) {
        return unsupported("monotone", "goes with the flat and tensor layouts only");
    }
    if (options.reverse || options.reproducible) {
        return unsupported("monotone", "does not go with reverse or reproducible");
    }
    if ((options.strided || options.line_carries) && (options.algorithm == Algorithm::single_pass ||
                                                      options.algorithm == Algorithm::multi_pass)) {
        return unsupported("algorithm", "a monotone sum with strides or line_carries gives each ",
                           "line one workgroup, and has no other path");
    }
    return {};
}

[[maybe_unused]] Result<void> check_custom_functions(const ScanOptions& options,
                                                     const CustomUse& custom) {
    if (custom.any() && (options.layout != Layout::flat || options.strided)) {
        return unsupported(options.strided ? "strided" : "layout",
                           "a custom `load` or `store` goes with the flat layout, without strides");
    }
    if (custom.any() && options.in_place) {
        return unsupported("in_place", "does not go with a custom `load` or `store`");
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
    UPSWEEP_TRY(check_sum(options));
    UPSWEEP_TRY(check_algorithm(profile, options.algorithm, work_of_scan(options.in_place)));
    Result<Element> element =
        describe_element(profile, options.type, options.op, options.custom, options.output_type);
    if constexpr (UPSWEEP_HAS_CUSTOM) {
        if (element && options.custom != nullptr) {
            element = with_load_and_store(*element, *options.custom, options.custom->store);
            UPSWEEP_TRY(element);
            UPSWEEP_TRY(check_custom_functions(options, element->custom));
        }
    }
    UPSWEEP_TRY(element);
    if (options.in_place && element->input.bytes != element->output.bytes) {
        return unsupported("in_place",
                           options.custom != nullptr ? "the operator's lift"
                           : options.output_type     ? "output_type"
                                                     : "its type",
                           " makes the output wider than the input");
    }
    if (const Part part = least_part_for(options, *element); !part.is_built) {
        return left_out(part.name);
    }
    return element;
}

Result<void> ScanPlanner::check_declarations(const ScanArguments& arguments) const {
    const Layout layout = options_.layout;
    const bool takes_carries = !is_tensor() || options_.line_carries;
    UPSWEEP_TRY(check_declared("gpu_count", is_given(arguments.gpu_count), options_.gpu_count,
                               "gpu_count"));
    UPSWEEP_TRY(check_declared("heads", is_given(arguments.heads), layout == Layout::head_flags,
                               "Layout::head_flags"));
    UPSWEEP_TRY(check_declared("resets", !arguments.resets.empty(), layout == Layout::reset_list,
                               "Layout::reset_list"));
    UPSWEEP_TRY(
        check_declared("axis", arguments.axis.is_set(), is_tensor(), "Layout::tensor_axis"));
    UPSWEEP_TRY(check_declared("shape", !arguments.shape.empty(), takes_views(options_),
                               "Layout::tensor_axis or strided"));
    UPSWEEP_TRY(check_declared("input_strides", !arguments.input_strides.empty(), options_.strided,
                               "strided"));
    UPSWEEP_TRY(check_declared("output_strides", !arguments.output_strides.empty(),
                               options_.strided, "strided"));
    UPSWEEP_TRY(check_segments(arguments.segments, layout == Layout::segments, max_segments()));
    if (layout == Layout::segments && std::holds_alternative<Range>(arguments.initial)) {
        return invalid("initial", "segments take only a CPU value");
    }
    if (layout == Layout::segments && is_given(arguments.total)) {
        return invalid("total", "a scan by offsets has none; a reduction gives each segment's");
    }
    UPSWEEP_TRY(check_replaced("input", arguments.input, element_.custom.loads, "load"));
    UPSWEEP_TRY(check_replaced("output", arguments.output, element_.custom.stores, "store"));
    UPSWEEP_TRY(check_declared("initial",
                               !std::holds_alternative<std::monostate>(arguments.initial),
                               takes_carries, "line_carries"));
    return check_declared("total", is_given(arguments.total), takes_carries, "line_carries");
}

Result<ScanPlanner::Sizes> ScanPlanner::check_sizes(const ScanArguments& arguments) const {
    if constexpr (UPSWEEP_HAS_SCAN) {
        if (takes_views(options_)) {
            return check_view(arguments);
        }
    }
    return Sizes{element_.custom.loads ? 0 : arguments.count * element_.input.bytes,
                 element_.custom.stores ? 0 : arguments.count * element_.output.bytes};
}

Result<void> ScanPlanner::check(const ScanArguments& arguments) const {
    const std::uint64_t count = arguments.count;
    UPSWEEP_TRY(check_count(count, max_count()));
    UPSWEEP_TRY(check_declarations(arguments));
    UPSWEEP_TRY(check_resets(arguments.resets, count));
    const Result<Sizes> sizes = check_sizes(arguments);
    UPSWEEP_TRY(sizes);
    UPSWEEP_TRY(convert_initial(arguments.initial, element_));
    if (count != 0 && !options_.in_place && is_given(arguments.input) &&
        start_together(arguments.input, arguments.output)) {
        return invalid("output", "is the input, but the scan was created without in_place");
    }
    const std::uint64_t carry_bytes = sizes->lines * element_.bytes();
    const std::uint32_t flag_bytes = options_.byte_flags ? 1 : word_bytes;
    RangeUse output = writes("output", arguments.output, sizes->output_bytes, "input");
    output.interleaves_with = sizes->interleave ? "input" : "";
    return check_ranges(
        {
            reads("input", arguments.input, sizes->input_bytes)
                .in_units_of(element_.input.unit_bytes()),
            output.in_units_of(element_.output.unit_bytes()),
            writes("scratch", arguments.scratch, scratch_size(count)),
            reads_initial(arguments.initial, carry_bytes),
            writes("total", arguments.total, is_given(arguments.total) ? carry_bytes : 0,
                   "initial"),
            reads("gpu_count", arguments.gpu_count, options_.gpu_count ? word_bytes : 0),
            reads("heads", arguments.heads,
                  options_.layout == Layout::head_flags ? count * flag_bytes : 0)
                .in_units_of(flag_bytes),
            reads("segments.offsets", arguments.segments.offsets, offset_bytes(arguments.segments)),
        },
        element_.custom, arguments.custom, *device, count);
}

Explanation explain(const Scan& scan, std::uint64_t count) {
    return Access::planner(scan).explain(count);
}

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Scan, "upsweep scan")

std::uint64_t Scan::max_segments() const {
    return planner_->max_segments();
}

}  // namespace upsweep
