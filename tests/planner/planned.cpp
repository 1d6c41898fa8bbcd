#include "planned.hpp"

#include <algorithm>

#include "allocations.hpp"
#include "mat4_product.hpp"
#include "support/results.hpp"
#include "tag_stream.hpp"
#include "verify/catalog.hpp"
#include "verify/lines.hpp"

namespace upsweep::test {
namespace {

using verify::format_of;
using verify::Storage;

void add_array(Call& call, const std::string& name, std::uint64_t count, Storage storage) {
    call.add(name, count * storage.bytes(), storage.unit_bytes);
}

/// Without strides it is dense, and has `count` elements.
void add_view(Call& call, const std::string& name, std::uint64_t count, Storage storage,
              verify::Shape shape, const std::vector<std::int64_t>& strides) {
    if (strides.empty() || count == 0) {
        add_array(call, name, count, storage);
        return;
    }
    std::uint64_t last = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        last += (shape[axis] - 1) * strides.at(axis);
    }
    call.add(name, last + storage.bytes(), storage.unit_bytes);
}

std::uint64_t lines_of(const Call& call, Layout layout) {
    if (layout == Layout::tensor_axis) {
        return verify::Lines(call.shape, call.axis).size();
    }
    return layout == Layout::segments ? call.segment_count : 1;
}

/// The buffers of apps/verify/custom_io.glsl take the place of the ranges that its functions
/// replace.
void add_custom_buffers(Call& call, const AnyOptions& options, std::uint32_t alignment) {
    if (verify::custom_of(options).resources.bindings == 0) {
        return;
    }
    const auto replace = [&](std::initializer_list<const char*> names, const char* buffer) {
        for (const char* name : names) {
            call.ranges.erase(name);
        }
        call.add(buffer, 4096, alignment);
    };
    replace({"input", "flags"}, "custom.buffers[0]");
    if (verify::takes_one_workgroup(options)) {
        replace({"output"}, "custom.buffers[1]");
    }
    if (std::holds_alternative<ScanOptions>(options)) {
        replace({}, "custom.buffers[3]");
    }
    call.constants = Value(std::array<std::byte, max_custom_constant_bytes>{});
}

void add_data(Call& call, const ScanOptions& options, bool carries) {
    const verify::Elements elements = verify::elements_of(options);
    add_view(call, "input", call.count, elements.input, call.shape, call.input_strides);
    add_view(call, "output", call.count, elements.output, call.shape, call.output_strides);
    if (options.layout == Layout::head_flags) {
        add_array(call, "heads", call.count, verify::flag_storage(options.byte_flags));
    }
    if (carries && options.layout != Layout::segments &&
        (options.layout != Layout::tensor_axis || options.line_carries)) {
        add_array(call, "initial", lines_of(call, options.layout), elements.accumulator);
        add_array(call, "total", lines_of(call, options.layout), elements.accumulator);
    }
}

void add_data(Call& call, const ReduceOptions& options, bool carries) {
    const verify::Elements elements = verify::elements_of(options);
    const std::uint64_t lines = lines_of(call, options.layout);
    add_view(call, "input", call.count, elements.input, call.shape, call.input_strides);
    add_view(call, "output", lines, elements.output,
             call.output_strides.empty() ? call.shape : verify::without_axis(call.shape, call.axis),
             call.output_strides);
    if (verify::gives_indices(options.op)) {
        add_array(call, "indices", lines, {});
    } else if (carries && options.layout != Layout::segments) {
        add_array(call, "initial", lines, elements.accumulator);
    }
}

void add_data(Call& call, const CompactOptions& options, bool /*carries*/) {
    Storage storage = format_of(options.type).storage();
    storage.words *= options.element_words;
    const std::uint64_t room = std::min(call.count, call.capacity.value_or(call.count));
    add_array(call, "input", call.count, storage);
    add_array(call, "output", room, storage);
    add_array(call, "indices", options.indices ? room : 0, {});
    call.add("kept_count", 4);
    call.add("written_count", options.written_count ? 4 : 0);
    if (options.keep == Keep::flagged) {
        add_array(call, "flags", call.count, verify::flag_storage(options.byte_flags));
    } else {
        const std::uint64_t operand = 7;
        call.value = Value(&operand, storage.bytes());
    }
}

template <typename Options>
void add_ordered(Call& call, const Options& options, std::uint64_t written) {
    add_array(call, "input", call.count, format_of(options.type).storage());
    add_array(call, "output", written, format_of(options.type).storage());
    add_array(call, "payload_input", call.count, {options.payload_words});
    add_array(call, "payload_output", written, {options.payload_words});
    add_array(call, "indices", options.indices ? written : 0, {});
}

void add_data(Call& call, const SortOptions& options, bool /*carries*/) {
    add_ordered(call, options, call.count);
}

void add_data(Call& call, const TopKOptions& options, bool /*carries*/) {
    add_ordered(call, options,
                call.k * (call.shape.empty() ? 1 : verify::Lines(call.shape, -1).size()));
}

void add_data(Call& call, const KeyRunsOptions& options, bool /*carries*/) {
    add_array(call, "input", call.count, format_of(options.type).storage());
    add_array(call, "output", call.count, format_of(options.type).storage());
    add_array(call, "offsets", call.count + 1, {});
    call.add("run_count", 4);
}

void add_data(Call& call, const HistogramOptions& options, bool /*carries*/) {
    add_array(call, "input", call.count, format_of(options.type).storage());
    add_array(call, "output", options.bins, {});
    add_array(call, "offsets", options.offsets ? options.bins + 1 : 0, {});
}

void add_data(Call& call, const DispatchSizeOptions& /*options*/, bool /*carries*/) {
    call.add("output", 12);
    call.add("gpu_count", 4);
}

Initial initial_of(const Call& call) {
    if (call.ranges.contains("initial")) {
        return call.range("initial");
    }
    return call.value.bytes() != 0 ? Initial(call.value) : Initial();
}

#define GIVE_RANGE(name)                          \
    if constexpr (requires { arguments.name; }) { \
        arguments.name = call.range(#name);       \
    }

template <typename Options>
auto arguments_for(const Options& options, const Call& call) {
    auto arguments = verify::arguments_of(options, call);
    GIVE_RANGE(input);
    GIVE_RANGE(output);
    GIVE_RANGE(scratch);
    GIVE_RANGE(gpu_count);
    GIVE_RANGE(total);
    GIVE_RANGE(heads);
    GIVE_RANGE(flags);
    GIVE_RANGE(indices);
    GIVE_RANGE(offsets);
    GIVE_RANGE(segments.offsets);
    GIVE_RANGE(kept_count);
    GIVE_RANGE(written_count);
    GIVE_RANGE(run_count);
    GIVE_RANGE(payload_input);
    GIVE_RANGE(payload_output);
    if constexpr (requires { arguments.axis; }) {
        // Whatever the layout, as a host that sets only what is not 0.
        arguments.axis = call.axis != 0 ? Settable(call.axis) : Settable<std::int32_t>();
    }
    if constexpr (requires { arguments.segments; }) {
        arguments.segments.count = call.segment_count;
    }
    if constexpr (requires { arguments.initial; }) {
        arguments.initial = initial_of(call);
    }
    if constexpr (requires { arguments.custom; }) {
        arguments.custom = {{call.range("custom.buffers[0]"), call.range("custom.buffers[1]"),
                             call.range("custom.buffers[2]"), call.range("custom.buffers[3]")},
                            call.constants};
    }
    if constexpr (requires { arguments.operand; }) {
        arguments.operand = call.value;
    }
    return arguments;
}

#undef GIVE_RANGE

DispatchSizeArguments arguments_for(const DispatchSizeOptions& /*options*/, const Call& call) {
    return {call.range("gpu_count"), call.range("output"), call.count};
}

Call plain_dimensions(const AnyOptions& options, std::uint64_t count) {
    Call call = {{.count = count}};
    if (verify::layout_of(options) == Layout::tensor_axis) {
        call.shape = {count};
    }
    call.segment_count = verify::layout_of(options) == Layout::segments ? 10 : 0;
    call.k = std::holds_alternative<TopKOptions>(options) ? std::min<std::uint64_t>(count, 40) : 0;
    return call;
}

std::string describe(const Result<void>& status) {
    return status ? "accepted"
                  : std::to_string(static_cast<int>(status.error().code)) + status.error().message;
}

}  // namespace

Range Call::range(const std::string& name) const {
    return ranges.contains(name) ? ranges.at(name) : Range{};
}

void Call::add(const std::string& name, std::uint64_t bytes, std::uint32_t alignment) {
    if (bytes != 0) {
        const Range range = {unit_bytes.size() + 1, 0, bytes};
        ranges.emplace(name, range);
        unit_bytes.emplace(name, alignment);
    }
}

bool is_written(const std::string& argument) {
    return argument.ends_with("output") || argument == "scratch" || argument == "total" ||
           argument == "kept_count" || argument == "written_count" || argument == "run_count" ||
           argument == "indices" || argument == "offsets" || argument == "custom.buffers[1]" ||
           argument == "custom.buffers[3]";
}

std::string to_string(const Call& call) {
    std::string text =
        verify::to_string(call) + ", " + std::to_string(call.segment_count) + " segments";
    for (const auto& [name, range] : call.ranges) {
        text +=
            ", " + name + testing::PrintToString(std::tie(range.buffer, range.offset, range.size));
    }
    return text;
}

Planned::Planned(const internal::DeviceProfile& profile, const AnyOptions& options)
    : device_(profile),
      options_(options),
      operation_(must(create_operation(device_.device(), options))) {}

std::uint64_t Planned::max_count() const {
    return std::visit([](const auto& operation) { return operation.max_count(); }, operation_);
}

std::uint64_t Planned::scratch_size(std::uint64_t count) const {
    return std::visit([count](const auto& operation) { return operation.scratch_size(count); },
                      operation_);
}

Call Planned::with_ranges(Call dimensions, bool carries) const {
    Call call = std::move(dimensions);
    std::visit([&](const auto& options) { add_data(call, options, carries); }, options_);
    add_custom_buffers(call, options_, std::max(limits().offset_alignment, 4U));
    call.add("gpu_count", verify::has_gpu_count(options_) ? 4 : 0);
    if (verify::layout_of(options_) == Layout::segments) {
        add_array(call, "segments.offsets", call.segment_count + 1, {});
    }
    const auto least_scratch = [&]<typename Options>(const Options& options) {
        return verify::scratch_size_for(std::get<verify::OperationOf<Options>>(operation_),
                                        arguments_for(options, call));
    };
    call.add("scratch", std::visit(least_scratch, options_));
    return call;
}

Call Planned::call(std::uint64_t count) const {
    return with_ranges(plain_dimensions(options_, count), false);
}

Call Planned::full_call(std::uint64_t count) const {
    return with_ranges(plain_dimensions(options_, count), true);
}

Recorded Planned::record(const Call& call) const {
    Recorded recorded;
    Encoder encoder = device_.encoder(recorded.notes);
    std::visit(
        [&]<typename Options>(const Options& options) {
            const auto& operation = std::get<verify::OperationOf<Options>>(operation_);
            const auto arguments = arguments_for(options, call);
            const std::uint64_t before = bench::allocations_of_this_thread();
            recorded.status = operation.record(encoder, arguments);
            recorded.allocations =
                bench::allocations_of_this_thread() - before - recorded.notes.own_allocations;
            EXPECT_EQ(describe(operation.check(arguments)), describe(recorded.status));
        },
        options_);
    const Notes& notes = recorded.notes;
    EXPECT_EQ(notes.opened, recorded.status ? 1 : 0);
    EXPECT_EQ(notes.closed, notes.opened);
    EXPECT_EQ(notes.steps.size(), notes.reserved);
    EXPECT_EQ(notes.barriers_after, 0);
    return recorded;
}

std::vector<AnyOptions> option_table() {
    const CustomOperator& matrices = mat4_product();
    const CustomOperator& lifted = tag_stream();
    std::vector<AnyOptions> table =
        verify::catalog_options(verify::tested | verify::tested_in_pieces);
    for (const ScanOptions& element :
         {ScanOptions{}, ScanOptions{.type = Type::u64}, ScanOptions{.type = Type::vec4},
          ScanOptions{.type = Type::f32, .op = Op::affine2d}, ScanOptions{.custom = &matrices},
          ScanOptions{.custom = &lifted}}) {
        for (const bool other : {false, true}) {
            for (const Layout layout :
                 {Layout::flat, Layout::head_flags, Layout::reset_list, Layout::tensor_axis}) {
                ScanOptions options = element;
                options.layout = layout;
                options.in_place = other && element.custom != &lifted;
                options.reverse =
                    other && (layout == Layout::flat || layout == Layout::tensor_axis);
                options.gpu_count = other && layout == Layout::head_flags;
                table.emplace_back(options);
            }
            table.emplace_back(ReduceOptions{element.type, element.op, element.custom, other});
            table.emplace_back(
                ReduceOptions{.type = element.type,
                              .op = element.op,
                              .custom = element.custom,
                              .layout = other ? Layout::segments : Layout::tensor_axis});
        }
    }
    return table;
}

}  // namespace upsweep::test
