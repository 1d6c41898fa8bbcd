// Trials of the operations that choose or reorder elements, and keep their bits.

#include <algorithm>
#include <tuple>

#include "verify/arguments.hpp"
#include "verify/builder.hpp"
#include "verify/subject.hpp"

namespace upsweep::verify {
namespace {

/// An input, and the output that some of its elements go to.
struct Moved {
    std::string_view input_name;
    std::string_view output_name;
    std::uint32_t input_offset = 0;
    std::uint32_t output_offset = 0;
    Storage storage;
    Words input;
    Words Outcome::*report = nullptr;
    bool has_output = true;
};

/// Which elements go where.
struct Movement {
    WordSpan sources = {};
    /// The elements that the outputs have room for, and those at their start that stay as they are.
    std::size_t room = 0;
    std::size_t skipped = 0;
    bool in_place = false;
};

Moved main_array(const Case& description, Storage storage, Words input) {
    return {"input", "output",         description.offsets.input, description.offsets.output,
            storage, std::move(input), &Outcome::output,          !description.without_output};
}

Moved payload_array(Builder& builder, std::uint32_t words) {
    const Case& description = builder.description();
    const Offsets& offsets = description.offsets;
    return {"payload input",
            "payload output",
            offsets.side,
            offsets.side + offsets.output,
            {words},
            description.payload.empty() ? builder.garbage(description.count, {words})
                                        : description.payload,
            &Outcome::payload};
}

/// Gives the input's range and the output's.
std::pair<Range, Range> add_moved(Builder& builder, Moved moved, const Movement& movement) {
    const Storage storage = moved.storage;
    Region output = {.name = moved.output_name,
                     .offset = moved.output_offset,
                     .expected = gathered(moved.input, movement.sources, storage.words),
                     .placement = {storage},
                     .report = moved.report,
                     .skipped = movement.skipped * storage.words};
    Region input = {moved.input_name, moved.input_offset, std::move(moved.input), {}, {storage}};
    if (movement.in_place && moved.has_output) {
        return builder.add_pair(std::move(input), std::move(output), true);
    }
    const Range written =
        builder.add_output(std::move(output), moved.has_output ? movement.room : 0);
    return {builder.trial.add(std::move(input)), written};
}

Range add_indices(Builder& builder, const Words& indices, const Movement& movement) {
    return builder.add_output({.name = "indices",
                               .offset = builder.description().offsets.small,
                               .expected = indices,
                               .report = &Outcome::indices,
                               .skipped = movement.skipped},
                              movement.room);
}

/// The keys, payloads and indices of a sort or a top k.
template <typename Options, typename Arguments>
void add_ordered(Builder& builder, const Options& options, std::uint64_t k, Movement movement,
                 Arguments& arguments) {
    const Case& description = builder.description();
    Words keys = builder.keys(options.type);
    const Permutation order = reference_order({options.type, options.descending, description.bits},
                                              keys, builder.lines(-1), k);
    movement.sources = order.in_array;
    std::tie(arguments.input, arguments.output) = add_moved(
        builder, main_array(description, format_of(options.type).storage(), std::move(keys)),
        movement);
    std::tie(arguments.payload_input, arguments.payload_output) =
        add_moved(builder, payload_array(builder, options.payload_words), movement);
    arguments.indices = options.indices ? add_indices(builder, order.in_line, movement) : Range{};
}

std::uint64_t operand_for(Builder& builder, Type type, const Words& input) {
    const Format& format = format_of(type);
    const Words& given = builder.description().operand;
    if (!given.empty()) {
        return scalar_at(format, given, 0);
    }
    const std::size_t scalars = input.size() / format.scalar_words();
    return scalars == 0 ? 0 : scalar_at(format, input, builder.random.below(scalars));
}

/// Within a run, the bits that are not compared vary, and so do those of zeros and NaNs.
Words keys_in_runs(Builder& builder, Type type) {
    const Format& format = format_of(type);
    const Words fresh = builder.keys(type);
    const Words starts = builder.flags({});
    const std::uint64_t mask = mask_of(builder.description().bits);
    std::uint64_t run = 0;
    return make_scalars(format, starts.size(), [&](std::size_t index) {
        const std::uint64_t key = scalar_at(format, fresh, index);
        run = index == 0 || starts[index] != 0 ? key : run;
        return (random_equal(builder.random, format, run) & mask) | (key & ~mask);
    });
}

}  // namespace

Trial prepare(standalone::Gpu& gpu, const Compact& compact, const CompactOptions& options,
              const Case& description) {
    Builder builder(gpu, description, options.gpu_count);
    const bool by_flags = options.keep == Keep::flagged;
    const Storage storage = {options.element_words * words_of(options.type),
                             format_of(options.type).storage().unit_bytes};
    const Storage flags_storage = flag_storage(options.byte_flags);
    Words input = by_flags && description.input.empty()
                      ? builder.garbage(description.count, storage)
                      : builder.keys(options.type);
    Words flags = by_flags ? builder.flags(flags_storage) : Words{};
    const std::uint64_t operand = operand_for(builder, options.type, input);
    Words kept = reference_kept_indices(options, builder.live(input, storage.words),
                                        builder.live(flags, by_flags ? 1 : 0), operand);

    CompactArguments arguments = arguments_of(options, builder.description());
    arguments.operand = by_flags ? Value() : Value(&operand, storage.bytes());
    std::tie(arguments.kept_count, arguments.gpu_count) =
        builder.add_counts("kept count", kept.size());
    const std::size_t room = description.capacity.value_or(description.count);
    kept.resize(std::min(kept.size(), room));
    const Movement movement = {kept, room};
    if (options.written_count) {
        arguments.written_count =
            builder.add_output({.name = "written count",
                                .offset = description.offsets.side,
                                .expected = {static_cast<std::uint32_t>(kept.size())}},
                               1);
    }
    const CustomOperator custom = custom_of(options);
    if (custom.store_kept.is_defined) {
        builder.add_stored(CustomRanges::Buffer::befores,
                           {.name = "stored indices",
                            .offset = description.offsets.output,
                            .expected = kept,
                            .report = &Outcome::indices},
                           std::max<std::size_t>(room, 1));
        if (!by_flags) {
            arguments.input = builder.trial.add(
                {"input", description.offsets.input, std::move(input), {}, {storage}});
        }
    } else if (!description.without_input) {
        std::tie(arguments.input, arguments.output) =
            add_moved(builder, main_array(description, storage, std::move(input)), movement);
    }
    arguments.indices = options.indices ? add_indices(builder, kept, movement) : Range{};
    arguments.flags = builder.add_input(
        {"flags", description.offsets.side, std::move(flags), {}, {flags_storage}},
        custom.keep.is_defined);
    arguments.scratch = builder.add_scratch(compact.scratch_size(description.count));
    return builder.finish(compact, arguments);
}

Trial prepare(standalone::Gpu& gpu, const Sort& sort, const SortOptions& options,
              const Case& description) {
    Builder builder(gpu, description, options.gpu_count, options.layout);
    const Case& kept = builder.description();
    SortArguments arguments = arguments_of(options, kept);
    arguments.gpu_count = builder.add_gpu_count();
    arguments.segments = builder.add_segments();
    const std::size_t skipped = options.layout == Layout::segments ? kept.segments.front() : 0;
    add_ordered(builder, options, UINT64_MAX, {{}, kept.count, skipped, kept.in_place}, arguments);
    arguments.scratch = builder.add_scratch(scratch_size_for(sort, arguments));
    return builder.finish(sort, arguments);
}

Trial prepare(standalone::Gpu& gpu, const TopK& top_k, const TopKOptions& options,
              const Case& description) {
    Builder builder(gpu, description, false,
                    description.shape.empty() ? Layout::flat : Layout::tensor_axis);
    const Case& kept = builder.description();
    TopKArguments arguments = arguments_of(options, kept);
    add_ordered(builder, options, kept.k, {.room = builder.lines(-1).size() * kept.k}, arguments);
    arguments.scratch = builder.add_scratch(top_k.scratch_size(arguments));
    return builder.finish(top_k, arguments);
}

Trial prepare(standalone::Gpu& gpu, const KeyRuns& runs, const KeyRunsOptions& options,
              const Case& description) {
    Builder builder(gpu, description, options.gpu_count);
    const Storage storage = format_of(options.type).storage();
    Words keys =
        description.input.empty() ? keys_in_runs(builder, options.type) : description.input;
    const Words offsets =
        reference_run_offsets(options.type, builder.live(keys, storage.words), description.bits);
    const WordSpan starts = WordSpan(offsets).first(offsets.size() - 1);

    KeyRunsArguments arguments = arguments_of(options, builder.description());
    std::tie(arguments.run_count, arguments.gpu_count) =
        builder.add_counts("run count", starts.size());
    std::tie(arguments.input, arguments.output) = add_moved(
        builder, main_array(description, storage, std::move(keys)), {starts, description.count});
    if (!description.without_run_offsets) {
        arguments.offsets = add_indices(builder, offsets, {.room = description.count + 1});
    }
    arguments.scratch = builder.add_scratch(runs.scratch_size(description.count));
    return builder.finish(runs, arguments);
}

}  // namespace upsweep::verify
