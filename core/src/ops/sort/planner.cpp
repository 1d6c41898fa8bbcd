#include "ops/sort/planner.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"
#include "tile/fitting.hpp"
#include "tile/staging.hpp"

namespace upsweep::internal {
namespace {

/// A digit's keys in a tile and in the whole input, which are scanned together.
constexpr std::uint32_t digit_count_words = 2;

/// Narrow subgroups need more counters than shared memory holds, and are left unused.
Parameters fit_scatter(const Capabilities& limits, const Parameters& parameters,
                       const TileShapes& wanted) {
    const TileShape& portable = portable_tuning().sort_keys.scatter.without_subgroups;
    for (const TileShapes& shapes : {wanted, either(portable)}) {
        const std::uint32_t lanes = lanes_for(limits, shapes.with_subgroups.threads);
        for (const Parameters& kernel :
             {with_shape(parameters, lanes > 1 ? shapes.with_subgroups : shapes.without_subgroups,
                         lanes),
              with_shape(parameters, shapes.without_subgroups, 1)}) {
            if (fits(limits, kernel, scatter_words, digit_count_words)) {
                return kernel;
            }
        }
    }
    return with_shape(parameters, portable, 1);
}

/// Gives the number of passes. No digit spans two words of a key.
std::uint32_t set_digits(SortConstants& constants, const BitRange& bits) {
    std::uint32_t passes = 0;
    for (std::uint32_t low = bits.low; low < bits.high;) {
        const std::uint32_t width = std::min({digit_bits, bits.high - low, 32 - low % 32});
        constants.digits[passes++] = low | ((1U << width) - 1) << digit_mask_shift;
        low += width;
    }
    return passes;
}

}  // namespace

SortPlanner::SortPlanner(KernelFactory& factory, const Element& key, const SortOptions& options)
    : device(&factory.device()),
      options_(options),
      key_(key),
      choice_(choose_path(factory.profile(), options.algorithm, false)),
      max_count_workgroups_(max_partitions(factory)),
      max_scatter_workgroups_(max_count_workgroups_) {
    const Tuning& tuning = factory.tuning();
    const SortTuning& row = options.payload_words == 0 ? tuning.sort_keys : tuning.sort_pairs;
    Parameters parameters;
    parameters.fan_in = tuning.fan_in;
    parameters.gpu_count = options.gpu_count;
    parameters.key_scalar = key.scalar;
    parameters.key_words = key.words;
    parameters.payload_words = options.payload_words;
    parameters.descending = options.descending;
    parameters.ordered_atomics = tuning.ordered_atomics;
    parameters.whole_tile_code = tuning.whole_tile_code;
    parameters = fit_scatter(factory.limits(), parameters, row.scatter);
    if (is_single_pass()) {
        max_scatter_workgroups_ = plan_look_back(factory, row.polling, parameters);
    } else {
        parameters.pass = Pass::partitions;
        parameters.several_tiles = true;
        const Element counts = *describe_element(factory.profile(), Type::u32);
        Parameters in_place = counts.parameters();
        in_place.in_place = true;
        entry_scan_.emplace(factory, counts, in_place);
    }
    make_scatter_kernels(factory, parameters);

    parameters = with_shape(parameters, tuning.sort_count, 1);
    parameters.threads = std::min(parameters.threads, factory.limits().max_invocations);
    RoleUses roles = {{scratch_role, Views::words, true}, {input_role}};
    add_end_roles(roles, false, options.gpu_count, false);
    count_kernel_ = factory.make("sort_count", parameters, roles);
    // Only a bit range gives an odd number of passes.
    if (key.scalar == Scalar::unsigned_integer) {
        copier_.emplace(factory, options.gpu_count);
    }
    if (is_single_pass() || scatter_to_spare_->has_joined(count_role)) {
        preparer_.emplace(factory, options.gpu_count);
    }
}

void SortPlanner::make_scatter_kernels(KernelFactory& factory, const Parameters& parameters) {
    const auto make = [&](std::optional<Role> input_joins, std::optional<Role> output_joins) {
        RoleUses roles = {{scratch_role, Views::words, true}, {input_role}, {output_role}};
        add_end_roles(roles, false, options_.gpu_count, false);
        if (options_.payload_words != 0) {
            roles.push_back({payload_input_role, Views::words, false, input_joins});
            roles.push_back({payload_output_role, Views::words, false, output_joins});
        }
        return factory.make("sort_scatter", parameters, roles);
    };
    scatter_to_spare_ = make(std::nullopt, output_role);
    const bool shares = scatter_to_spare_->has_joined(payload_output_role);
    scatter_from_spare_ = shares ? make(input_role, std::nullopt) : scatter_to_spare_;
    capacity_ =
        binding_capacity(factory.limits(), shares ? key_.words + options_.payload_words
                                                  : std::max(key_.words, options_.payload_words));
}

std::uint64_t SortPlanner::payload_bytes() const {
    return bytes_of_words(options_.payload_words);
}

std::uint32_t SortPlanner::tile_count(std::uint32_t count) const {
    return divide_up(count, scatter_to_spare_->parameters().tile());
}

std::uint32_t SortPlanner::first_entry() const {
    return is_single_pass() ? sort_histograms + key_.words * passes_in_word * radix
                            : scratch_header;
}

std::uint64_t SortPlanner::state_words(std::uint32_t count) const {
    // No tile looks at the last one.
    const std::uint64_t entries = is_single_pass()
                                      ? tile_count(count) - 1
                                      : std::min(tile_count(count), max_scatter_workgroups_);
    return first_entry() + entries * radix;
}

std::uint64_t SortPlanner::scratch_size(std::uint64_t count) const {
    const auto keys = static_cast<std::uint32_t>(std::min<std::uint64_t>(count, capacity_));
    const std::uint64_t copy_words = std::uint64_t{keys} * (key_.words + options_.payload_words);
    return keys == 0 ? 0 : scratch_bytes_for(state_words(keys) + copy_words);
}

Explanation SortPlanner::explain() const {
    const Parameters& kernel = scatter_to_spare_->parameters();
    return {choice_.path, kernel.tile(), kernel.threads, kernel.subgroups(), choice_.reason};
}

SortPlanner::Data SortPlanner::cut(const Range& keys, const Range& payload,
                                   std::uint32_t count) const {
    return {part_of(keys, 0, count * key_.bytes()), part_of(payload, 0, count * payload_bytes())};
}

SortPlanner::Data SortPlanner::spare_copy(const Range& scratch, std::uint32_t count) const {
    const std::uint64_t key_words = std::uint64_t{count} * key_.words;
    return {scratch_words(scratch, state_words(count), key_words),
            scratch_words(scratch, state_words(count) + key_words,
                          std::uint64_t{count} * options_.payload_words)};
}

void SortPlanner::plan(CommandSink& sink, const SortArguments& arguments) const {
    const auto count = static_cast<std::uint32_t>(arguments.count);
    if (count == 0) {
        return;
    }
    const Data output = cut(arguments.output, arguments.payload_output, count);
    const Data spare = spare_copy(arguments.scratch, count);
    Data source = cut(arguments.input, arguments.payload_input, count);

    SortConstants constants;
    constants.count = count;
    constants.tile_length = scatter_to_spare_->parameters().tile();
    constants.first_entry = first_entry();
    const std::uint32_t passes =
        set_digits(constants, arguments.bits.value_or(BitRange{0, 32 * key_.words}));

    Buffers buffers = prepare(sink, arguments);
    // The last pass must end in the output.
    if (passes % 2 != 0) {
        copy(sink, source, spare, buffers[count_role]);
        source = spare;
    }
    for (; constants.pass < passes; ++constants.pass) {
        if (constants.pass != 0) {
            sink.barrier();
        }
        buffers[input_role] = source.keys;
        if (constants.pass == 0 || !is_single_pass()) {
            count_digits(sink, buffers, constants);
        }
        const bool to_spare = (passes - constants.pass) % 2 == 0;
        const Data& target = to_spare ? spare : output;
        scatter(sink, buffers, source, target, to_spare, constants);
        source = target;
    }
}

Buffers SortPlanner::prepare(CommandSink& sink, const SortArguments& arguments) const {
    PrepareConstants constants;
    constants.count = static_cast<std::uint32_t>(arguments.count);
    Buffers buffers;
    buffers[scratch_role] = scratch_words(arguments.scratch, 0, state_words(constants.count));
    buffers[count_role] = part_of(arguments.gpu_count, 0, word_bytes);
    if (!preparer_) {
        return buffers;
    }
    if (is_single_pass()) {
        constants.fixed_quads = (first_entry() - scratch_header) / quad_words;
        constants.quads_per_tile = radix / quad_words;
        constants.tile_length = scatter_to_spare_->parameters().tile();
    }
    preparer_->record(sink, buffers[scratch_role], {}, buffers[count_role], constants);
    if (scatter_to_spare_->has_joined(count_role)) {
        buffers[count_role] = scratch_words(arguments.scratch, scratch_count, 1);
    }
    return buffers;
}

void SortPlanner::copy(CommandSink& sink, const Data& from, const Data& to,
                       const Range& gpu_count) const {
    if (!copier_) {
        return;
    }
    copier_->record(sink, from.keys, to.keys, key_.words, gpu_count);
    sink.barrier();
    if (options_.payload_words != 0) {
        copier_->record(sink, from.payload, to.payload, options_.payload_words, gpu_count);
        sink.barrier();
    }
}

void SortPlanner::count_digits(CommandSink& sink, const Buffers& buffers,
                               const SortConstants& constants) const {
    const std::uint32_t partitions = std::min(tile_count(constants.count), max_count_workgroups_);
    count_kernel_->dispatch(sink, buffers, constants, partitions);
    sink.barrier();
    if (entry_scan_) {
        const Range entries =
            scratch_words(buffers[scratch_role], first_entry(), std::uint64_t{partitions} * radix);
        entry_scan_->record(sink, entries, entries, {partitions, radix}, radix);
        sink.barrier();
    }
}

void SortPlanner::scatter(CommandSink& sink, Buffers buffers, const Data& from, const Data& to,
                          bool to_spare, SortConstants constants) const {
    const BuiltKernel& kernel = to_spare ? *scatter_to_spare_ : *scatter_from_spare_;
    buffers[output_role] = to.keys;
    buffers[payload_input_role] = from.payload;
    buffers[payload_output_role] = to.payload;
    const Role spare_payload = to_spare ? payload_output_role : payload_input_role;
    if (kernel.has_joined(spare_payload)) {
        const Range& keys = to_spare ? to.keys : from.keys;
        buffers[spare_payload] = {keys.buffer, keys.offset,
                                  keys.size + buffers[spare_payload].size};
        (to_spare ? constants.payload_output_start : constants.payload_input_start) =
            constants.count * key_.words;
    }
    kernel.dispatch(sink, buffers, constants,
                    std::min(tile_count(constants.count), max_scatter_workgroups_));
}

}  // namespace upsweep::internal
