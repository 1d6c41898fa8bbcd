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

PathChoice path_of(const KernelFactory& factory, const SortJob& job) {
    return job.lines == Lines::one
               ? choose_path(factory.profile(), job.algorithm, false)
               : PathChoice{Path::multi_pass, "rows and segments have no single pass"};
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
        shape->vectors = job.truncates ? std::min(shape->vectors, few_items) : shape->vectors;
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
    return factory.make("sort_count", kernel, bindings);
}

KernelPtr make_sum(KernelFactory& factory, Lines lines) {
    Parameters kernel;
    kernel.threads = radix / 2;
    kernel.fan_in = factory.tuning().fan_in;
    kernel.set_own(SortLineParameters{lines, false});
    return factory.make("sort_sum", kernel, {{scratch_binding, Use::write}});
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
                         std::uint32_t short_length)
    : job_(job),
      choice_(path_of(factory, job)),
      shape_(fit_scatter(factory, job, carried, &SortTuning::scatter)),
      partitions_(factory, job, shape_.tile(), short_length) {
    if (is_single_pass()) {
        const SortTuning& tuning = sort_tuning(factory.tuning(), job, carried);
        max_single_pass_workgroups_ = plan_look_back(factory, tuning.polling, shape_);
        if (const std::uint32_t lasting =
                tuning.lasting_workgroups * factory.profile().multiprocessors;
            lasting != 0) {
            shape_.several_tiles = shape_.tickets = true;
            max_single_pass_workgroups_ = std::min(lasting, max_looping_workgroups(factory));
        }
        if (!tuning.small_scatter.without_subgroups.empty() && !job.truncates) {
            Parameters small = fit_scatter(factory, job, carried, &SortTuning::small_scatter);
            plan_look_back(factory, tuning.polling, small);
            small_scatter_ = Scatter(factory, small);
            small_count_ = small.tile() * resident_workgroups(factory) / 2;
        }
    } else {
        shape_.pass = Pass::multi_pass_scan;
        shape_.several_tiles = true;
        sum_ = make_sum(factory, job.lines);
    }
    scatter_ = Scatter(factory, shape_);
    count_ = make_count(factory, shape_);
    if (is_single_pass() || scatter_.to_spare->shares_slot(count_binding)) {
        preparer_.emplace(factory, shape_.gpu_count);
    }
}

RadixPasses::Scatter::Scatter(KernelFactory& factory, const Parameters& parameters) {
    const auto make = [&](const BindingUse& payload_input, const BindingUse& payload_output) {
        BindingUses bindings = {
            {scratch_binding, Use::write}, {input_binding}, {output_binding, Use::write}};
        add_small_ranges(bindings, {false, parameters.gpu_count});
        if (parameters.own<ScatterParameters>().payload_words != 0) {
            bindings.insert(bindings.end(), {payload_input, payload_output});
        }
        return factory.make("sort_scatter", parameters, bindings);
    };
    const BindingUse input = {payload_input_binding};
    const BindingUse output = {payload_output_binding, Use::write};
    to_spare = make(input, sharing_slot(output, output_binding));
    from_spare = to_spare->shares_slot(payload_output_binding)
                     ? make(sharing_slot(input, input_binding), output)
                     : to_spare;
}

std::uint32_t RadixPasses::first_counts(std::uint32_t count) const {
    return is_single_pass() ? sort_histograms + job_.key.words * passes_in_word * radix
                            : partitions_.scratch_words_for(count);
}

std::uint64_t RadixPasses::state_words(std::uint32_t count) const {
    const auto watched_tiles = [this](std::uint32_t keys) {
        return keys == 0 ? 0 : (keys - 1) / scatter_for(keys).tile();
    };
    const std::uint64_t histograms =
        is_single_pass()
            ? std::max(watched_tiles(count), watched_tiles(std::min(count, small_count_)))
            : partitions_.most(count);
    return first_counts(count) + histograms * radix;
}

Explanation RadixPasses::explain() const {
    return {choice_.path, shape_.tile(), shape_.threads, shape_.subgroups(), choice_.reason};
}

RadixPasses::State RadixPasses::prepare(CommandSink& sink, const SortCall& call) const {
    State state;
    state.constants = partitions_.constants(call);
    state.constants.first_counts = first_counts(call.count);
    const BitRange order = job_.order(call.bits);
    state.passes = set_digits(state.constants, order);
    state.constants.by_all_bits = order.high - order.low == byte_bits * job_.key_bytes() ? 1 : 0;
    state.buffers[scratch_binding] = scratch_words(call.scratch, 0, state_words(call.count));
    state.buffers[count_binding] = call.gpu_count;
    if (!preparer_) {
        return state;
    }
    PrepareConstants clearing;
    clearing.count = call.count;
    if (is_single_pass()) {
        clearing.fixed_quads = (state.constants.first_counts - scratch_header) / quad_words;
        clearing.quads_per_tile = radix / quad_words;
        clearing.tile_length = scatter_for(call.count).tile();
    }
    preparer_->record(sink, state.buffers[scratch_binding], {}, call.gpu_count, clearing);
    if (scatter_.to_spare->shares_slot(count_binding)) {
        state.buffers[count_binding] = staged_words(call.scratch, staged_count, 1);
    }
    return state;
}

void RadixPasses::record(CommandSink& sink, State state, SortData source, const SortData& spare,
                         const SortData& home) const {
    SortConstants& constants = state.constants;
    const std::uint32_t workgroups = partitions_.workgroups(constants);
    for (; constants.pass < state.passes; ++constants.pass) {
        state.buffers[input_binding] = source.keys;
        if (constants.pass == 0 || !is_single_pass()) {
            count_->dispatch(sink, state.buffers, constants, workgroups);
        }
        if (sum_ && constants.partitions_in_row != 1) {
            sum_->dispatch(sink, state.buffers, constants, workgroups);
        }
        const bool to_spare = (state.passes - constants.pass) % 2 == 0;
        const SortData& target = to_spare ? spare : home;
        scatter(sink, state, source, target, to_spare);
        source = target;
    }
}

void RadixPasses::scatter(CommandSink& sink, State state, const SortData& from, const SortData& to,
                          bool to_spare) const {
    const Scatter& kernels = scatter_for(state.constants.count);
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
    const std::uint32_t most =
        kernel.parameters().several_tiles ? max_single_pass_workgroups_ : UINT32_MAX;
    kernel.dispatch(sink, buffers, constants,
                    is_single_pass() ? std::min(divide_up(constants.count, kernels.tile()), most)
                                     : partitions_.workgroups(constants));
}

}  // namespace upsweep::internal
