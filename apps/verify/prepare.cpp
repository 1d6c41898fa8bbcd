#include <algorithm>
#include <tuple>

#include "verify/subject.hpp"

namespace upsweep::verify {
namespace {

/// Builds the ranges that the four operations have in common.
class Builder {
public:
    Builder(standalone::Gpu& gpu, const Case& description, bool gpu_count)
        : trial(gpu),
          random(description.seed),
          case_(description),
          gpu_count_(gpu_count),
          stored_count_(description.gpu_count.value_or(description.count)) {}

    /// The words of the elements that the GPU count leaves.
    [[nodiscard]] WordSpan live(const Words& words, std::size_t element_words) const {
        const std::uint64_t count =
            gpu_count_ ? std::min<std::uint64_t>(stored_count_, case_.count) : case_.count;
        return WordSpan(words).first(count * element_words);
    }

    Words garbage(std::size_t words) { return random_words(random, words); }

    Words flags() {
        return case_.flags.empty() ? random_flags(random, case_.count, case_.flag_spacing)
                                   : case_.flags;
    }

    Words keys(Type type) {
        return case_.input.empty() ? random_keys(random, type, case_.count, case_.distinct_keys)
                                   : case_.input;
    }

    [[nodiscard]] Region count_region() const {
        return {"GPU count", case_.offsets.small, {stored_count_}};
    }

    Range add_gpu_count() { return gpu_count_ ? trial.add(count_region()) : Range{}; }

    Range add_scratch(std::uint64_t bytes) {
        Words words = garbage(bytes / 4);
        for (std::size_t i = 0; i < words.size() && !case_.scratch.empty(); ++i) {
            words[i] = case_.scratch[i % case_.scratch.size()];
        }
        return trial.add({.name = "scratch",
                          .offset = case_.offsets.scratch,
                          .before = std::move(words),
                          .scratch = true,
                          .report = &Outcome::scratch});
    }

    /// Gives the input's range and the output's.
    std::pair<Range, Range> add_pair(Region input, Region output, bool in_place) {
        if (in_place) {
            output.before = std::move(input.before);
            const Range both = trial.add(std::move(output));
            return {both, both};
        }
        output.before = garbage(case_.count * output.element_words);
        const Range written = trial.add(std::move(output));
        return {trial.add(std::move(input)), written};
    }

    /// Gives the initial value's argument and the total's range.
    std::pair<Initial, Range> add_carry(const Words& initial, Region total, bool wanted) {
        if (case_.initial == Start::total) {
            total.before = initial;
            const Range both = trial.add(std::move(total));
            return {both, both};
        }
        total.before = garbage(wanted ? total.element_words : 0);
        const Range written = trial.add(std::move(total));
        if (case_.initial == Start::gpu) {
            return {trial.add({"initial value", case_.offsets.small, initial}), written};
        }
        return {initial.empty() ? Initial{} : Value(initial.data(), initial.size() * 4), written};
    }

    Trial trial;
    Random random;

private:
    const Case& case_;
    bool gpu_count_;
    std::uint32_t stored_count_;
};

struct Operands {
    Words input;
    Words initial;
    bool rounds = false;
};

void reverse_elements(Words& words, std::ptrdiff_t element_words) {
    std::reverse(words.begin(), words.end());
    for (auto first = words.begin(); first != words.end(); first += element_words) {
        std::reverse(first, first + element_words);
    }
}

Operands make_operands(Random& random, const Operator& op, const ScanOptions& options,
                       const Case& description) {
    const Floats floats =
        description.input.empty() ? telling_floats(op, description.count) : Floats::exact;
    const auto generate = [&](std::size_t count) {
        return options.reproducible ? random_floats(random, count)
                                    : op.generate(random, count, floats);
    };
    Operands operands = {
        description.input, {}, floats == Floats::rounding && !options.reproducible};
    if (operands.input.empty()) {
        operands.input = generate(description.count);
        if (options.reverse) {
            reverse_elements(operands.input, op.input_words);
        }
    }
    if (description.initial != Start::identity) {
        // A reduction, because `lift` makes input and initial values differ in type.
        operands.initial = description.initial_value.empty() ? reference_reduce(op, generate(1))
                                                             : description.initial_value;
    }
    return operands;
}

}  // namespace

Trial prepare(standalone::Gpu& gpu, const Scan& scan, const ScanOptions& options,
              const Operator& op, const Case& description) {
    Builder builder(gpu, description, options.gpu_count);
    const Offsets& offsets = description.offsets;
    Operands operands = make_operands(builder.random, op, options, description);
    Words heads = options.layout == Layout::head_flags ? builder.flags() : Words{};
    const ScanInput input = {builder.live(operands.input, op.input_words),
                             operands.initial,
                             heads,
                             description.resets,
                             description.shape,
                             description.axis};
    Scanned right = reference_scan(op, options, input);
    Scanned bounds = operands.rounds ? rounding_bounds(op, options, input) : Scanned{};
    const Scalar scalar = options.reproducible ? Scalar::integer : op.scalar;

    ScanArguments arguments = {.count = description.count, .axis = description.axis};
    std::tie(arguments.input, arguments.output) =
        builder.add_pair({"input", offsets.input, std::move(operands.input), {}, op.input_words},
                         {.name = "output",
                          .offset = offsets.output,
                          .expected = std::move(right.output),
                          .element_words = op.words,
                          .scalar = scalar,
                          .bounds = std::move(bounds.output),
                          .report = &Outcome::output},
                         description.in_place);
    std::tie(arguments.initial, arguments.total) = builder.add_carry(operands.initial,
                                                                     {.name = "total",
                                                                      .offset = offsets.small,
                                                                      .expected = right.total,
                                                                      .element_words = op.words,
                                                                      .scalar = scalar,
                                                                      .bounds = bounds.total,
                                                                      .report = &Outcome::total},
                                                                     description.total);
    arguments.heads = builder.trial.add({"heads", offsets.side, std::move(heads)});
    arguments.gpu_count = builder.add_gpu_count();
    arguments.scratch = builder.add_scratch(scan.scratch_size(description.count));
    builder.trial.set_call([&scan, arguments, resets = description.resets,
                            shape = description.shape](Encoder& encoder) {
        ScanArguments complete = arguments;
        complete.resets = resets;
        complete.shape = shape;
        return scan.record(encoder, complete);
    });
    return std::move(builder.trial);
}

Trial prepare(standalone::Gpu& gpu, const Reduce& reduce, const ReduceOptions& options,
              const Operator& op, const Case& description) {
    Builder builder(gpu, description, options.gpu_count);
    Operands operands = make_operands(builder.random, op, {}, description);
    const ScanInput input = {builder.live(operands.input, op.input_words), operands.initial};

    ReduceArguments arguments = {.count = description.count};
    std::tie(arguments.initial, arguments.output) = builder.add_carry(
        operands.initial,
        {.name = "output",
         .offset = description.offsets.output,
         .expected = reference_reduce(op, input.input, input.initial),
         .element_words = op.words,
         .scalar = op.scalar,
         .bounds = operands.rounds ? rounding_bounds(op, {}, input).total : Words{},
         .report = &Outcome::output},
        true);
    arguments.input = builder.trial.add(
        {"input", description.offsets.input, std::move(operands.input), {}, op.input_words});
    arguments.gpu_count = builder.add_gpu_count();
    arguments.scratch = builder.add_scratch(reduce.scratch_size(description.count));
    builder.trial.set_call(
        [&reduce, arguments](Encoder& encoder) { return reduce.record(encoder, arguments); });
    return std::move(builder.trial);
}

Trial prepare(standalone::Gpu& gpu, const Compact& compact, const CompactOptions& options,
              const Case& description) {
    Builder builder(gpu, description, options.gpu_count);
    const Offsets& offsets = description.offsets;
    const std::uint32_t words = options.element_words;
    CompactArguments arguments = {.count = description.count};
    Words input;
    Words flags;
    std::uint32_t operand = 0;
    if (options.keep == Keep::flagged) {
        input = description.input.empty() ? builder.garbage(description.count * words)
                                          : description.input;
        flags = builder.flags();
    } else {
        input = builder.keys(options.type);
        if (!description.operand.empty()) {
            operand = description.operand[0];
        } else if (!input.empty()) {
            operand = input[builder.random.below(input.size())];
        }
        arguments.operand = Value(operand);
    }
    Words kept = reference_compact(options, builder.live(input, words), flags, operand);

    const bool counts_alias = options.gpu_count && description.in_place;
    arguments.kept_count = builder.trial.add(
        {.name = "kept count",
         .offset = offsets.small,
         .before = counts_alias ? builder.count_region().before : builder.garbage(1),
         .expected = {static_cast<std::uint32_t>(kept.size() / words)},
         .report = &Outcome::total});
    arguments.gpu_count = counts_alias ? arguments.kept_count : builder.add_gpu_count();
    std::tie(arguments.input, arguments.output) =
        builder.add_pair({"input", offsets.input, std::move(input), {}, words},
                         {.name = "output",
                          .offset = offsets.output,
                          .expected = std::move(kept),
                          .element_words = words,
                          .report = &Outcome::output},
                         false);
    arguments.flags = builder.trial.add({"flags", offsets.side, std::move(flags)});
    arguments.scratch = builder.add_scratch(compact.scratch_size(description.count));
    builder.trial.set_call(
        [&compact, arguments](Encoder& encoder) { return compact.record(encoder, arguments); });
    return std::move(builder.trial);
}

Trial prepare(standalone::Gpu& gpu, const Sort& sort, const SortOptions& options,
              const Case& description) {
    Builder builder(gpu, description, options.gpu_count);
    const Offsets& offsets = description.offsets;
    const std::uint32_t words = words_of(options.type);
    Words keys = builder.keys(options.type);
    Words payload = description.payload.empty()
                        ? builder.garbage(description.count * options.payload_words)
                        : description.payload;
    Sorted right = reference_sort(options, builder.live(keys, words),
                                  builder.live(payload, options.payload_words), description.bits);

    SortArguments arguments = {.count = description.count, .bits = description.bits};
    std::tie(arguments.input, arguments.output) =
        builder.add_pair({"input", offsets.input, std::move(keys), {}, words},
                         {.name = "output",
                          .offset = offsets.output,
                          .expected = std::move(right.keys),
                          .element_words = words,
                          .report = &Outcome::output},
                         description.in_place);
    std::tie(arguments.payload_input, arguments.payload_output) = builder.add_pair(
        {"payload input", offsets.side, std::move(payload), {}, options.payload_words},
        {.name = "payload output",
         .offset = offsets.side + offsets.output,
         .expected = std::move(right.payload),
         .element_words = options.payload_words,
         .report = &Outcome::payload},
        description.in_place);
    arguments.gpu_count = builder.add_gpu_count();
    arguments.scratch = builder.add_scratch(sort.scratch_size(description.count));
    builder.trial.set_call(
        [&sort, arguments](Encoder& encoder) { return sort.record(encoder, arguments); });
    return std::move(builder.trial);
}

}  // namespace upsweep::verify
