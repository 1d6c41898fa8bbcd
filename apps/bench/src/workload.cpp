#include "workload.hpp"

#include <algorithm>

#include "data.hpp"
#include "upsweep/internal/errors.hpp"
#include "verify/arguments.hpp"

namespace upsweep::bench {
namespace {

/// Gives each operation's arguments their ranges.
struct Builder {
    const Row& row;
    RangeSource& ranges;
    Workload& workload;
    Range input;
    Range output;
    const verify::Case& call = row.call;
    verify::Storage written = verify::elements_of(row.options).output;

    [[nodiscard]] Range counter() const { return words_of(workload.scalar, 0, 1); }

    [[nodiscard]] std::uint64_t output_words(std::uint64_t count) const {
        return array_words(count, written, call.shape, call.output_strides);
    }

    Result<void> take_filled(Range& range, Slot slot, std::uint64_t words,
                             std::uint32_t pattern) const {
        const auto taken = ranges.take(slot, words * word_bytes);
        UPSWEEP_TRY(taken);
        range = *taken;
        workload.fills.push_back({range, pattern});
        return {};
    }

    Result<void> take_output(Range& range, Slot slot, std::uint64_t words) const {
        UPSWEEP_TRY(take_filled(range, slot, words, data::pattern_garbage));
        workload.outputs.push_back({range});
        return {};
    }

    Result<void> take_segments(Segments& segments) const {
        if (!call.segments.empty()) {
            const auto offsets = ranges.take(Slot::offsets, call.segments.size() * word_bytes);
            UPSWEEP_TRY(offsets);
            workload.offsets = *offsets;
            segments = {*offsets, call.segments.size() - 1};
        }
        return {};
    }

    /// For `count` sorted keys.
    template <typename Options, typename Arguments>
    Result<void> take_sorted(const Options& options, std::uint64_t count,
                             Arguments& arguments) const {
        workload.outputs = {{words_of(output, 0, output_words(count))}};
        if (const std::uint64_t words = options.payload_words; words != 0) {
            UPSWEEP_TRY(take_filled(arguments.payload_input, Slot::second_input, call.count * words,
                                    data::pattern_indices));
            UPSWEEP_TRY(take_output(arguments.payload_output, Slot::second_output, count * words));
        }
        return options.indices ? take_output(arguments.indices, Slot::indices, count)
                               : Result<void>();
    }

    Result<void> add_ranges(const ScanOptions& options, ScanArguments& arguments) const {
        UPSWEEP_TRY(take_segments(arguments.segments));
        workload.outputs = {{words_of(output, 0, output_words(row.live_count()))}};
        if (call.in_place) {
            arguments.input = output;
            workload.fills = {{output, row.pattern()}};
        }
        if (call.gpu_count) {
            arguments.gpu_count = counter();
            workload.scalar_value = *call.gpu_count;
        }
        if (call.initial == verify::Start::total) {
            arguments.initial = arguments.total = workload.scalar;
            workload.scalar_value = verify::from_words<std::uint64_t>(call.initial_value).at(0);
            workload.outputs.push_back({workload.scalar});
        }
        return options.layout == Layout::head_flags
                   ? take_filled(arguments.heads, Slot::second_input, call.count,
                                 data::pattern_heads)
                   : Result<void>();
    }

    Result<void> add_ranges(const ReduceOptions& options, ReduceArguments& arguments) const {
        UPSWEEP_TRY(take_segments(arguments.segments));
        const std::uint64_t lines = row.lines().size();
        return verify::gives_indices(options.op)
                   ? take_output(arguments.indices, Slot::indices, lines)
                   : take_output(arguments.output, Slot::second_output, output_words(lines));
    }

    Result<void> add_ranges(const CompactOptions& /*options*/, CompactArguments& arguments) const {
        arguments.kept_count = counter();
        arguments.operand = Value(call.operand.data(), written.bytes());
        workload.outputs = {
            {.range = output, .words_past_count = 0, .element_words = written.words}};
        return {};
    }

    Result<void> add_ranges(const HistogramOptions& options, HistogramArguments& arguments) const {
        return take_output(arguments.output, Slot::second_output, options.bins);
    }

    Result<void> add_ranges(const KeyRunsOptions& /*options*/, KeyRunsArguments& arguments) const {
        arguments.run_count = counter();
        workload.outputs = {{.range = output, .words_past_count = 0}};
        UPSWEEP_TRY(take_output(arguments.offsets, Slot::offsets, call.count + 1));
        workload.outputs.back().words_past_count = 1;
        return {};
    }

    Result<void> add_ranges(const SortOptions& options, SortArguments& arguments) const {
        UPSWEEP_TRY(take_segments(arguments.segments));
        UPSWEEP_TRY(take_sorted(options, call.count, arguments));
        if (is_checked_by_order(options)) {
            workload.outputs = {{output,
                                 options.payload_words == 0 ? Subject::keys : Subject::pairs,
                                 arguments.payload_output}};
        }
        return {};
    }

    Result<void> add_ranges(const TopKOptions& options, TopKArguments& arguments) const {
        return take_sorted(options, row.lines().size() * call.k, arguments);
    }

    template <typename Options, typename Operation>
    Result<void> build(const Options& options, const Operation& operation) const {
        auto arguments = verify::arguments_of(options, call);
        arguments.input = input;
        arguments.output = call.without_output ? Range{} : output;
        UPSWEEP_TRY(add_ranges(options, arguments));
        if constexpr (requires { arguments.custom; }) {
            // Those of plain_io.glsl.
            if (verify::custom_of(options).load.is_defined) {
                arguments.custom.buffers[0] = std::exchange(arguments.input, {});
                if (std::is_same_v<Options, ScanOptions>) {
                    arguments.custom.buffers[1] = std::exchange(arguments.output, {});
                }
            }
        }
        workload.scratch_bytes = verify::scratch_size_for(operation, arguments);
        UPSWEEP_TRY(take_filled(arguments.scratch, Slot::scratch,
                                words_around(workload.scratch_bytes), data::pattern_garbage));
        workload.record = [&operation, arguments](Encoder& encoder) {
            return operation.record(encoder, arguments);
        };
        return {};
    }
};

}  // namespace

Result<Workload> lay_out(const Row& row, const verify::AnyOperation& operation,
                         RangeSource& ranges) {
    const verify::Case& call = row.call;
    const auto most =
        std::visit([](const auto& created) { return created.max_count(); }, operation);
    if (call.count > most) {
        return internal::too_large("count", "this device takes at most ", most);
    }
    const verify::Elements elements = verify::elements_of(row.options);
    const std::uint64_t input_bytes =
        array_words(call.count, elements.input, call.shape, call.input_strides) * word_bytes;
    const std::uint64_t output_bytes =
        array_words(call.count, elements.output, call.shape, call.output_strides) * word_bytes;
    const std::uint64_t least_bytes = std::max(row.words, row.copy_words()) * word_bytes;
    const auto source =
        ranges.take(Slot::input, std::max(call.offsets.input + input_bytes, least_bytes));
    UPSWEEP_TRY(source);
    const auto destination =
        ranges.take(Slot::output, std::max(call.offsets.output + output_bytes, least_bytes));
    UPSWEEP_TRY(destination);
    Workload workload;
    const auto scalar = ranges.take(Slot::scalar, sizeof(workload.scalar_value));
    UPSWEEP_TRY(scalar);

    const Range input = {source->buffer, source->offset + call.offsets.input, input_bytes};
    const Range output = {destination->buffer, destination->offset + call.offsets.output,
                          output_bytes};
    workload.scalar = *scalar;
    workload.copy_source = words_of(*source, 0, row.copy_words());
    workload.copy_destination = words_of(*destination, 0, row.copy_words());
    workload.fills = {{input, row.pattern()}, {output, data::pattern_garbage}};
    const Builder builder = {row, ranges, workload, input, output};
    const auto build = [&]<typename Options>(const Options& options) -> Result<void> {
        if constexpr (std::is_same_v<Options, DispatchSizeOptions>) {
            return internal::unsupported(row.family, "has no input to time");
        } else {
            return builder.build(options, std::get<verify::OperationOf<Options>>(operation));
        }
    };
    UPSWEEP_TRY(std::visit(build, row.options));
    return workload;
}

}  // namespace upsweep::bench
