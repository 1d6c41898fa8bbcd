#include "planned.hpp"

#include "allocations.hpp"
#include "mat4_product.hpp"
#include "support/results.hpp"
#include "tag_stream.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::test {
namespace {

std::uint64_t bytes_of(Type type) {
    constexpr std::array<std::uint64_t, 9> bytes = {4, 4, 4, 8, 8, 8, 16, 16, 16};
    return bytes.at(static_cast<std::size_t>(type));
}

template <typename Options>
std::uint64_t value_bytes(const Options& options) {
    if (options.custom != nullptr) {
        return 4ULL * options.custom->words;
    }
    return options.op == Op::affine2d ? 24 : bytes_of(options.type);
}

template <typename Options>
std::uint64_t input_bytes(const Options& options) {
    return options.custom != nullptr ? 4ULL * options.custom->input_words : value_bytes(options);
}

void add_data(Call& call, const ScanOptions& options) {
    call.add("input", call.count * input_bytes(options));
    call.add("output", call.count * value_bytes(options));
    call.add("heads", options.layout == Layout::head_flags ? call.count * 4 : 0);
    if (options.layout == Layout::tensor_axis) {
        call.shape = {call.count};
    }
}

void add_data(Call& call, const ReduceOptions& options) {
    call.add("input", call.count * input_bytes(options));
    call.add("output", value_bytes(options));
}

void add_data(Call& call, const CompactOptions& options) {
    call.add("input", call.count * 4 * options.element_words);
    call.add("output", call.count * 4 * options.element_words);
    call.add("kept_count", 4);
    if (options.keep == Keep::flagged) {
        call.add("flags", call.count * 4);
    } else {
        call.value = Value(7U);
    }
}

void add_data(Call& call, const SortOptions& options) {
    call.add("input", call.count * bytes_of(options.type));
    call.add("output", call.count * bytes_of(options.type));
    call.add("payload_input", call.count * 4 * options.payload_words);
    call.add("payload_output", call.count * 4 * options.payload_words);
}

Initial initial_of(const Call& call) {
    if (call.ranges.contains("initial")) {
        return call.range("initial");
    }
    return call.value.bytes() != 0 ? Initial(call.value) : Initial();
}

template <typename Arguments>
Arguments common_arguments(const Call& call) {
    return {.input = call.range("input"),
            .output = call.range("output"),
            .count = call.count,
            .scratch = call.range("scratch"),
            .gpu_count = call.range("gpu_count")};
}

ScanArguments arguments_for(const Scan& /*scan*/, const Call& call) {
    auto arguments = common_arguments<ScanArguments>(call);
    arguments.initial = initial_of(call);
    arguments.total = call.range("total");
    arguments.heads = call.range("heads");
    arguments.resets = call.resets;
    arguments.shape = call.shape;
    arguments.axis = call.axis;
    return arguments;
}

ReduceArguments arguments_for(const Reduce& /*reduce*/, const Call& call) {
    auto arguments = common_arguments<ReduceArguments>(call);
    arguments.initial = initial_of(call);
    return arguments;
}

CompactArguments arguments_for(const Compact& /*compact*/, const Call& call) {
    auto arguments = common_arguments<CompactArguments>(call);
    arguments.kept_count = call.range("kept_count");
    arguments.flags = call.range("flags");
    arguments.operand = call.value;
    return arguments;
}

SortArguments arguments_for(const Sort& /*sort*/, const Call& call) {
    auto arguments = common_arguments<SortArguments>(call);
    arguments.payload_input = call.range("payload_input");
    arguments.payload_output = call.range("payload_output");
    arguments.bits = call.bits;
    return arguments;
}

std::string describe(const Result<void>& status) {
    return status ? "accepted"
                  : std::to_string(static_cast<int>(status.error().code)) + status.error().message;
}

}  // namespace

Range Call::range(const std::string& name) const {
    return ranges.contains(name) ? ranges.at(name) : Range{};
}

void Call::add(const std::string& name, std::uint64_t bytes) {
    if (bytes != 0) {
        const Range range = {ranges.size() + 1, 0, bytes};
        ranges.emplace(name, range);
    }
}

bool is_written(const std::string& argument) {
    return argument.ends_with("output") || argument == "scratch" || argument == "total" ||
           argument == "kept_count";
}

std::string to_string(const Call& call) {
    std::string text = "count " + std::to_string(call.count);
    for (const auto& [name, range] : call.ranges) {
        text +=
            ", " + name + testing::PrintToString(std::tie(range.buffer, range.offset, range.size));
    }
    return text + ", resets " + testing::PrintToString(call.resets) + ", shape " +
           testing::PrintToString(call.shape);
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

Call Planned::call(std::uint64_t count) const {
    Call call{count};
    std::visit(
        [&call](const auto& options) {
            add_data(call, options);
            call.add("gpu_count", options.gpu_count ? 4 : 0);
        },
        options_);
    call.add("scratch", scratch_size(count));
    return call;
}

Call Planned::full_call(std::uint64_t count) const {
    Call full = call(count);
    const auto* scan = std::get_if<ScanOptions>(&options_);
    if (scan != nullptr && scan->layout != Layout::tensor_axis) {
        full.add("initial", value_bytes(*scan));
        full.add("total", value_bytes(*scan));
    } else if (const auto* reduce = std::get_if<ReduceOptions>(&options_)) {
        full.add("initial", value_bytes(*reduce));
    }
    return full;
}

Recorded Planned::record(const Call& call) const {
    Recorded recorded;
    Encoder encoder = device_.encoder(recorded.notes);
    std::visit(
        [&](const auto& operation) {
            const auto arguments = arguments_for(operation, call);
            const std::uint64_t before = bench::allocations_of_this_thread();
            recorded.status = operation.record(encoder, arguments);
            recorded.allocations =
                bench::allocations_of_this_thread() - before - recorded.notes.own_allocations;
            EXPECT_EQ(describe(operation.check(arguments)), describe(recorded.status));
        },
        operation_);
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
    std::vector<AnyOptions> table = {
        ScanOptions{.type = Type::f32, .reproducible = true},
        ScanOptions{.type = Type::f32, .in_place = true, .gpu_count = true, .reproducible = true},
        CompactOptions{},
        CompactOptions{.element_words = 16, .gpu_count = true},
        CompactOptions{.type = Type::f32, .keep = Keep::less},
        CompactOptions{.keep = Keep::not_equal, .gpu_count = true},
        SortOptions{},
        SortOptions{.payload_words = 1, .gpu_count = true},
        SortOptions{.type = Type::f32, .payload_words = 4, .descending = true},
        SortOptions{.type = Type::u64, .payload_words = 16},
    };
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
        }
    }
    return table;
}

}  // namespace upsweep::test
