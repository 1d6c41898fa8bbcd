#include "ops/sort/radix_passes.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"
#include "tile/fitting.hpp"
#include "tile/staging.hpp"

namespace upsweep::internal {
namespace {

/// A digit's keys in a tile and in the whole line, which are scanned together.
constexpr std::uint32_t digit_count_words = 2;

const SortTuning& sort_tuning(const Tuning& row, const SortJob& job, Carried carried) {
    if (job.key.words == 2) {
        return row.sort_wide;
    }
    return carried == Carried::nothing ? row.sort_keys : row.sort_pairs;
}

std::uint32_t histogram_words(const SortJob& job) {
    return job.key.words * passes_in_word * radix;
}

PathChoice path_of(const KernelFactory& factory, const SortJob& job, ShortLengths short_lengths) {
    if (job.lines != Lines::one && short_lengths.any < 2 * histogram_words(job)) {
        return {Path::multi_pass, "the histograms of many short lines would take too much scratch"};
    }
    return choose_path(factory.profile(), job.algorithm, Work::sort);
}

/// Narrow subgroups need more counters than shared memory holds, and are left unused.
Parameters fit_scatter(const KernelFactory& factory, const SortJob& job, Carried carried,
                       TileShapes SortTuning::*wanted) {
    Parameters parameters = job.order_parameters();
    parameters.gpu_count = job.gpu_count && job.lines == Lines::one;
    parameters.fan_in = factory.tuning().fan_in;
    ScatterParameters scatter;
    scatter.payload_words = carried == Carried::nothing ? 0 : 1;
    scatter.gives_indices = carried == Carried::indices;
    scatter.ordered_atomics = factory.tuning().ordered_atomics;
    const TileShape& portable =
        sort_tuning(portable_tuning(), job, carried).scatter.without_subgroups;
    TileShapes own = sort_tuning(factory.tuning(), job, carried).*wanted;
    // Top k rarely comes here, and has other kernels to compile.
    constexpr std::uint32_t few_items = 8;
    scatter.full_tile_code = factory.tuning().full_tile_code && !job.truncates;
    parameters.set_own(scatter);
    for (TileShape* shape : {&own.with_subgroups, &own.without_subgroups}) {
        *shape = job.truncates ? shape->with(Vectors{std::min(shape->vectors, few_items)}) : *shape;
    }
    for (const TileShapes& shapes : {own, either(portable)}) {
        const std::uint32_t lanes = lanes_for(factory.limits(), shapes.with_subgroups.threads);
        for (const Parameters& kernel :
             {with_shape(parameters, lanes > 1 ? shapes.with_subgroups : shapes.without_subgroups,
                         lanes),
              with_shape(parameters, shapes.without_subgroups, 1)}) {
            if (fits(factory.limits(), kernel, scatter_words, digit_count_words)) {
                return kernel;
            }
        }
    }
    return with_shape(parameters, portable, 1);
}

KernelPtr make_count(KernelFactory& factory, const Parameters& scatter) {
    Parameters kernel = with_shape(scatter, factory.tuning().sort_count, 1);
    kernel.threads = std::min(kernel.threads, factory.limits().max_invocations);
    BindingUses bindings = {{scratch_binding, Use::write}, {input_binding}};
    add_small_ranges(bindings, {false, kernel.gpu_count});
    return factory.make(kernels::sort_count, kernel, bindings);
}

KernelPtr make_sum(KernelFactory& factory, const Parameters& scatter) {
    Parameters kernel;
    kernel.threads = std::min(scatter.threads, radix);
    kernel.fan_in = scatter.fan_in;
    kernel.gpu_count = scatter.gpu_count;
    kernel.set_own(scatter.own<SortLineParameters>());
    BindingUses bindings = {{scratch_binding, Use::write}};
    add_small_ranges(bindings, {false, kernel.gpu_count});
    return factory.make(kernels::sort_sum, kernel, bindings);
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

RadixPasses::RadixPasses(KernelFactory& factory, const SortJob& job, Carried carried,
                         ShortLengths short_lengths)
    : job_(job),
      choice_(path_of(factory, job, short_lengths)),
      scatter_(make_scatter(factory, carried, &SortTuning::scatter)),
      tiles_(factory, job, scatter_.tile(), short_lengths,
             is_single_pass() ? histogram_words(job) : 0),
      max_partitions_(max_looping_workgroups(factory)),
      count_(make_count(factory, scatter_.parameters())) {
    const SortTuning& tuning = sort_tuning(factory.tuning(), job, carried);
    if (!is_single_pass()) {
        sum_ = make_sum(factory, scatter_.parameters());
    } else if (!tuning.small_scatter.empty() && !job.truncates && job.lines != Lines::segments) {
        small_scatter_ = make_scatter(factory, carried, &SortTuning::small_scatter);
        small_count_ = small_scatter_.tile() * resident_workgroups(factory);
    }
    // A survey clears what segments need.
    if ((is_single_pass() && job.lines != Lines::segments) ||
        scatter_.to_spare->shares_slot(count_binding)) {
        preparer_.emplace(factory, scatter_.parameters().gpu_count);
    }
}

RadixPasses::Scatter RadixPasses::make_scatter(KernelFactory& factory, Carried carried,
                                               TileShapes SortTuning::*shapes) const {
    const SortTuning& tuning = sort_tuning(factory.tuning(), job_, carried);
    Parameters kernel = fit_scatter(factory, job_, carried, shapes);
    Scatter made;
    made.max_workgroups = plan_look_back(factory, tuning.polling, kernel);
    const std::uint32_t lasting =
        shapes == &SortTuning::scatter
            ? tuning.lasting_workgroups * factory.profile().multiprocessors
            : 0;
    // Usually few of the tiles that segments could have exist.
    if (lasting != 0 || job_.lines == Lines::segments) {
        kernel.several_tiles = kernel.tickets = true;
        made.max_workgroups =
            std::min(lasting != 0 ? lasting : UINT32_MAX, max_looping_workgroups(factory));
    }
    if (!is_single_pass()) {
        kernel.pass = Pass::multi_pass_scan;
        kernel.tickets = false;
    }

    const auto make = [&](const BindingUse& payload_input, const BindingUse& payload_output) {
        BindingUses bindings = {
            {scratch_binding, Use::write}, {input_binding}, {output_binding, Use::write}};
        add_small_ranges(bindings, {false, kernel.gpu_count});
        if (carried != Carried::nothing) {
            bindings.insert(bindings.end(), {payload_input, payload_output});
        }
        return factory.make(kernels::sort_scatter, kernel, bindings);
    };
    const BindingUse input = {payload_input_binding};
    const BindingUse output = {payload_output_binding, Use::write};
    made.to_spare = make(input, sharing_slot(output, output_binding));
    made.from_spare = made.to_spare->shares_slot(payload_output_binding)
                          ? make(sharing_slot(input, input_binding), output)
                          : made.to_spare;
    return made;
}

std::uint64_t RadixPasses::state_words(std::uint32_t count) const {
    std::uint64_t tiles = tiles_.most(count, scatter_.tile());
    if (small_count_ != 0) {
        tiles = std::max<std::uint64_t>(
            tiles, tiles_.most(std::min(count, small_count_), small_scatter_.tile()));
    }
    // No tile looks back at the last one.
    tiles -= is_single_pass() && tiles != 0 ? 1U : 0U;
    return tiles_.most_leading_words(count) + tiles * radix;
}

Explanation RadixPasses::explain() const {
    const Parameters& kernel = scatter_.parameters();
    return {choice_.path, kernel.tile(), kernel.threads, kernel.subgroups(), choice_.reason};
}

RadixPasses::State RadixPasses::prepare(CommandSink& sink, const SortCall& call) const {
    State state;
    SortConstants& constants = state.constants;
    state.keys = call.count;
    constants = tiles_.constants(call, scatter_for(call.count).tile());
    const std::uint32_t counted_tiles =
        is_single_pass() ? divide_up(call.count, count_->parameters().tile()) : constants.tiles;
    constants.partitions = std::min(counted_tiles, max_partitions_);
    const BitRange order = job_.order(call.bits);
    state.passes = set_digits(constants, order);
    constants.by_all_bits = order.high - order.low == byte_bits * job_.key_bytes() ? 1 : 0;
    state.buffers[scratch_binding] = scratch_words(call.scratch, 0, state_words(call.count));
    state.buffers[count_binding] = call.gpu_count;
    if (!preparer_) {
        return state;
    }
    PrepareConstants clearing;
    clearing.count = call.count;
    clearing.fixed_quads = (constants.first_counts - scratch_header) / quad_words;
    preparer_->record(sink, state.buffers[scratch_binding], {}, call.gpu_count, clearing);
    if (scatter_.to_spare->shares_slot(count_binding)) {
        state.buffers[count_binding] = staged_words(call.scratch, staged_count, 1);
    }
    return state;
}

void RadixPasses::record(CommandSink& sink, State state, SortData source, const SortData& spare,
                         const SortData& home) const {
    SortConstants& constants = state.constants;
    for (; constants.pass < state.passes; ++constants.pass) {
        state.buffers[input_binding] = source.keys;
        if (constants.pass == 0 || !is_single_pass()) {
            count_digits(sink, state);
        }
        const bool to_spare = (state.passes - constants.pass) % 2 == 0;
        const SortData& target = to_spare ? spare : home;
        scatter(sink, state, source, target, to_spare);
        source = target;
    }
}

void RadixPasses::count_digits(CommandSink& sink, const State& state) const {
    const SortConstants& constants = state.constants;
    count_->dispatch(sink, state.buffers, constants, constants.partitions);
    if (sum_ && constants.partitions > 1) {
        std::uint32_t workgroups = 2;
        while (2 * workgroups <= std::min(constants.partitions, radix)) {
            workgroups *= 2;
        }
        sum_->dispatch(sink, state.buffers, constants, workgroups);
    }
}

void RadixPasses::scatter(CommandSink& sink, State state, const SortData& from, const SortData& to,
                          bool to_spare) const {
    const Scatter& kernels = scatter_for(state.keys);
    const BuiltKernel& kernel = to_spare ? *kernels.to_spare : *kernels.from_spare;
    Buffers& buffers = state.buffers;
    SortConstants& constants = state.constants;
    buffers[output_binding] = to.keys;
    buffers[payload_input_binding] = from.carried;
    buffers[payload_output_binding] = to.carried;
    const Binding spare_payload = to_spare ? payload_output_binding : payload_input_binding;
    if (kernel.shares_slot(spare_payload)) {
        const Range& keys = to_spare ? to.keys : from.keys;
        buffers[spare_payload] = {keys.buffer, keys.offset,
                                  keys.size + buffers[spare_payload].size};
        (to_spare ? constants.payload_output_start : constants.payload_input_start) =
            static_cast<std::uint32_t>(keys.size / word_bytes);
    }
    kernel.dispatch(sink, buffers, constants, std::min(constants.tiles, kernels.max_workgroups));
}

}  // namespace upsweep::internal
