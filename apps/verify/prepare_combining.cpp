// Trials of the operations that combine elements: scans and reductions.

#include <algorithm>
#include <tuple>

#include "verify/arguments.hpp"
#include "verify/builder.hpp"
#include "verify/convert.hpp"
#include "verify/monotone.hpp"
#include "verify/subject.hpp"

namespace upsweep::verify {
namespace {

/// What decides the data and the results of either operation.
struct Combining {
    const Operator& op;
    Op builtin;
    Elements elements;
    bool reverse = false;
    bool reproducible = false;
    bool monotone = false;

    Words generate(Random& random, std::size_t count, Floats floats) const {
        const Type type = elements.input_type;
        if (monotone) {
            return random_weights(random, type, count);
        }
        if (!format_of(type).is_float() && format_of(elements.accumulator_type).is_float()) {
            return random_float_operands(random, type, builtin, count);
        }
        if (type != elements.accumulator_type) {
            return random_operands(random, type, builtin, count, floats);
        }
        return reproducible ? random_floats(random, count) : op.generate(random, count, floats);
    }

    [[nodiscard]] Words widened(Words input) const {
        return converted(std::move(input), elements.input_type, elements.accumulator_type);
    }

    [[nodiscard]] Type accumulator_scalar() const { return reproducible ? Type::u32 : op.scalar; }

    /// An extreme lies within a narrow integer output's type, even if it is the identity.
    [[nodiscard]] Words totals(Words results) const {
        const Type type = elements.output_type;
        if (!op.selects || format_of(type).is_float()) {
            return results;
        }
        return converted(
            converted(std::move(results), elements.accumulator_type, type, Overflow::saturates),
            type, elements.accumulator_type);
    }

    /// What the call must write, given the results in the accumulator's type.
    [[nodiscard]] Region output(const Case& description, Shape shape, Words results,
                                Words bounds) const {
        const Type type = elements.output_type;
        const bool is_half = op.scalar == Type::f32 && format_of(type).is_narrow();
        return {.name = "output",
                .offset = description.offsets.output,
                .expected = converted(std::move(results), elements.accumulator_type, type,
                                      op.selects ? Overflow::saturates : Overflow::wraps),
                .placement = place(elements.output, shape, description.output_strides),
                .scalar = is_half ? type : accumulator_scalar(),
                .bounds = std::move(bounds),
                .report = &Outcome::output};
    }
};

struct Operands {
    Region input;
    /// These two are in the accumulator's type.
    Words widened;
    Words initial;
    bool rounds = false;
};

void reverse_elements(Words& words, std::ptrdiff_t element_words) {
    std::reverse(words.begin(), words.end());
    for (auto first = words.begin(); first != words.end(); first += element_words) {
        std::reverse(first, first + element_words);
    }
}

Region input_region(const Case& description, Storage storage, Words input) {
    Placement placement = place(storage, description.shape, description.input_strides);
    Words settled = placement.settled(std::move(input));
    return {"input", description.offsets.input, std::move(settled), {}, std::move(placement)};
}

Words make_initial(Builder& builder, const Combining& combining, std::size_t lines, Floats floats) {
    const Case& description = builder.description();
    if (description.initial == Start::identity) {
        return {};
    }
    if (!description.initial_value.empty()) {
        return description.initial_value;
    }
    Words initial;
    for (std::size_t left = description.initial == Start::cpu ? 1 : lines; left != 0; --left) {
        // A reduction, because `lift` makes input and initial values differ in type.
        const Words value = reference_reduce(
            combining.op, combining.widened(combining.generate(builder.random, 1, floats)));
        initial.insert(initial.end(), value.begin(), value.end());
    }
    return initial;
}

Operands make_operands(Builder& builder, const Combining& combining, std::size_t lines) {
    const Case& description = builder.description();
    const Storage storage = combining.elements.input;
    Words input = description.input;
    const bool may_round = input.empty() && storage.unit_bytes == 4 && !combining.reproducible;
    const Floats floats =
        may_round ? telling_floats(combining.op, description.count) : Floats::exact;
    if (input.empty()) {
        input = combining.generate(builder.random, description.count, floats);
        if (combining.reverse) {
            reverse_elements(input, storage.words);
        }
    }
    Region region = input_region(description, storage, std::move(input));
    const WordSpan live = builder.live(region.before, storage.words);
    Words widened = combining.widened({live.begin(), live.end()});
    return {std::move(region), std::move(widened), make_initial(builder, combining, lines, floats),
            floats == Floats::rounding};
}

/// Gives the initial value's argument, and the range of `results`, which has room for `room`.
std::pair<Initial, Range> add_carry(Builder& builder, const Words& initial, Region results,
                                    std::size_t room) {
    const Case& description = builder.description();
    if (initial.empty()) {
        return {Initial{}, builder.add_output(std::move(results), room)};
    }
    if (description.initial == Start::total) {
        results.before = initial;
        const Range both = builder.trial.add(std::move(results));
        return {both, both};
    }
    const Range written = builder.add_output(std::move(results), room);
    if (description.initial == Start::gpu) {
        return {builder.trial.add({"initial value", description.offsets.small, initial}), written};
    }
    return {Value(initial.data(), initial.size() * 4), written};
}

NearSums expected_scan(const Combining& combining, const ScanOptions& options,
                       const ScanInput& input, bool rounds) {
    if (options.monotone) {
        return near_sums(options, combining.elements.output_type, input);
    }
    return {reference_scan(combining.op, options, input),
            rounds ? rounding_bounds(combining.op, options, input) : Scanned{}};
}

void require_monotone(Builder& builder, const ScanOptions& options, const Operands& operands) {
    const Case& description = builder.description();
    builder.trial.set_judge([options, input = operands.widened, initial = operands.initial,
                             shape = description.shape,
                             axis = description.axis](const Outcome& outcome) {
        return monotone_failure(options, elements_of(options).output_type,
                                {.input = input, .initial = initial, .shape = shape, .axis = axis},
                                {outcome.output, outcome.total});
    });
}

/// The shape of a reduction's results, with room for the segments that the GPU count leaves out.
std::vector<std::uint64_t> reduced_shape(const Case& description, Layout layout) {
    if (layout != Layout::tensor_axis) {
        return {layout == Layout::segments ? description.segments.size() - 1 : 1};
    }
    return without_axis(description.shape, description.axis);
}

void add_totals(Builder& builder, const ReduceOptions& options, const Operator& op,
                ReduceArguments& arguments) {
    const Case& description = builder.description();
    const Combining combining = {op, options.op, elements_of(options)};
    const Lines lines = builder.lines(description.axis);
    const std::vector<std::uint64_t> shape = reduced_shape(description, options.layout);
    Operands operands = make_operands(builder, combining, lines.size());
    Region output = combining.output(
        description, shape, reference_reduce(op, operands.widened, operands.initial, lines),
        operands.rounds ? rounding_bounds(op, operands.widened, operands.initial, lines) : Words{});
    std::tie(arguments.initial, arguments.output) =
        add_carry(builder, operands.initial, std::move(output), count_of(shape));
    arguments.input =
        builder.add_input(std::move(operands.input), custom_of(options).load.is_defined);
}

void add_winners(Builder& builder, const ReduceOptions& options, ReduceArguments& arguments) {
    const Case& description = builder.description();
    const Format& format = format_of(options.type);
    const Lines lines = builder.lines(description.axis);
    const std::vector<std::uint64_t> shape = reduced_shape(description, options.layout);
    Region input = input_region(
        description, format.storage(),
        description.input.empty() ? random_contenders(builder.random, options.type, options.op,
                                                      description.count, description.distinct_keys)
                                  : description.input);
    Words winners = reference_winners(options.type, options.op, input.before, lines);
    if (!description.without_output) {
        Region output = {.name = "output",
                         .offset = description.offsets.output,
                         .before = builder.garbage(count_of(shape), format.storage()),
                         .placement = place(format.storage(), shape, description.output_strides),
                         .report = &Outcome::output};
        output.expected = output.before;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            if (winners[line] != no_index) {
                put_scalar(format, output.expected, line,
                           scalar_at(format, input.before, lines[line][winners[line]]));
            }
        }
        arguments.output = builder.trial.add(std::move(output));
    }
    arguments.indices = builder.add_output({.name = "indices",
                                            .offset = description.offsets.small,
                                            .expected = std::move(winners),
                                            .report = &Outcome::indices},
                                           count_of(shape));
    arguments.input = builder.add_input(std::move(input), custom_of(options).load.is_defined);
}

}  // namespace

Trial prepare(standalone::Gpu& gpu, const Scan& scan, const ScanOptions& options,
              const Operator& op, const Case& description) {
    Builder builder(gpu, description, options.gpu_count, options.layout);
    const Case& kept = builder.description();
    const Combining combining = {op,
                                 options.op,
                                 elements_of(options),
                                 options.reverse,
                                 options.reproducible,
                                 options.monotone};
    const std::size_t lines = builder.lines(kept.axis).size();
    Operands operands = make_operands(builder, combining, lines);
    const Storage head_storage = flag_storage(options.byte_flags);
    Words heads = options.layout == Layout::head_flags ? builder.flags(head_storage) : Words{};
    const bool by_offsets = options.layout == Layout::segments;
    const WordSpan segments = WordSpan(kept.segments).first(by_offsets ? lines + 1 : 0);
    const auto expected = [&](Kind kind) {
        ScanOptions of_kind = options;
        of_kind.kind = kind;
        return expected_scan(combining, of_kind,
                             {operands.widened, operands.initial, heads, kept.resets, kept.shape,
                              kept.axis, segments},
                             operands.rounds);
    };
    auto [right, bounds] = expected(options.kind);
    if (options.monotone) {
        require_monotone(builder, options, operands);
    }

    ScanArguments arguments = arguments_of(options, kept);
    arguments.segments = builder.add_segments();
    Region output =
        combining.output(kept, kept.shape, std::move(right.output), std::move(bounds.output));
    output.skipped = by_offsets ? segments.front() * combining.elements.output.words : 0;
    const CustomOperator custom = custom_of(options);
    if (custom.store.is_defined) {
        const bool is_inclusive = options.kind == Kind::inclusive;
        auto [other, other_bounds] = expected(is_inclusive ? Kind::exclusive : Kind::inclusive);
        Region other_output = combining.output(kept, kept.shape, std::move(other.output),
                                               std::move(other_bounds.output));
        other_output.name = "the other prefixes";
        other_output.report = &Outcome::payload;
        using enum CustomRanges::Buffer;
        builder.add_stored(is_inclusive ? throughs : befores, std::move(output), kept.count);
        builder.add_stored(is_inclusive ? befores : throughs, std::move(other_output), kept.count);
        arguments.input = builder.add_input(std::move(operands.input), custom.load.is_defined);
    } else if (custom.load.is_defined) {
        arguments.output = builder.add_output(std::move(output), kept.count);
        builder.add_input(std::move(operands.input), /*is_custom=*/true);
    } else {
        std::tie(arguments.input, arguments.output) =
            builder.add_pair(std::move(operands.input), std::move(output), kept.in_place);
    }
    std::tie(arguments.initial, arguments.total) =
        add_carry(builder, operands.initial,
                  {.name = "total",
                   .offset = kept.offsets.small,
                   .expected = combining.totals(std::move(right.total)),
                   .placement = {combining.elements.accumulator},
                   .scalar = combining.accumulator_scalar(),
                   .bounds = std::move(bounds.total),
                   .report = &Outcome::total},
                  kept.total ? lines : 0);
    arguments.heads =
        builder.trial.add({"heads", kept.offsets.side, std::move(heads), {}, {head_storage}});
    arguments.gpu_count = builder.add_gpu_count();
    arguments.scratch = builder.add_scratch(scratch_size_for(scan, arguments));
    return builder.finish(scan, arguments);
}

Trial prepare(standalone::Gpu& gpu, const Reduce& reduce, const ReduceOptions& options,
              const Operator& op, const Case& description) {
    Builder builder(gpu, description, options.gpu_count, options.layout);
    ReduceArguments arguments = arguments_of(options, builder.description());
    arguments.segments = builder.add_segments();
    if (gives_indices(options.op)) {
        add_winners(builder, options, arguments);
    } else {
        add_totals(builder, options, op, arguments);
    }
    arguments.gpu_count = builder.add_gpu_count();
    arguments.scratch = builder.add_scratch(scratch_size_for(reduce, arguments));
    return builder.finish(reduce, arguments);
}

}  // namespace upsweep::verify
