#include "ops/sort/long_sort.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"
#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

constexpr std::uint32_t moves_in_flight = 4;

Carried carried_by(const SortJob& job) {
    if (job.indices || job.payload_words > (job.truncates ? 0 : 1)) {
        return Carried::indices;
    }
    return job.payload_words == 0 ? Carried::nothing : Carried::payload;
}

KernelPtr make_mover(KernelFactory& factory, const SortJob& job, const Stored& from,
                     const Stored& to) {
    Parameters kernel = with_shape({}, factory.tuning().sort_count, 1);
    kernel.threads = std::min(kernel.threads, factory.limits().max_invocations);
    kernel.vectors = moves_in_flight;
    kernel.set_own(KeyParameters{});
    kernel.set_own(SortLineParameters{job.lines, job.truncates});
    kernel.gpu_count = job.gpu_count && job.lines == Lines::one;
    kernel.input_bits = from.unit_bytes() * byte_bits;
    kernel.output_bits = to.unit_bytes() * byte_bits;
    BindingUses bindings = {key_use(output_binding, kernel.output_bits),
                            key_use(input_binding, kernel.input_bits),
                            {indices_binding}};
    if (job.lines == Lines::segments) {
        bindings.push_back({scratch_binding});
    } else if (kernel.gpu_count) {
        bindings.push_back({count_binding});
    }
    return factory.make(kernels::sort_move, kernel, bindings);
}

}  // namespace

LongSort::LongSort(KernelFactory& factory, const SortJob& job, ShortLengths short_lengths)
    : job_(job),
      carried_(carried_by(job)),
      passes_(factory, job, carried_, short_lengths),
      arrays_(lay_out()),
      max_move_workgroups_(job.lines == Lines::segments ? max_looping_workgroups(factory)
                                                        : factory.limits().max_workgroups) {
    const std::uint32_t spare_element_words = job.key.words + (passes_.spare_shares_slot() ? 1 : 0);
    max_count_ =
        binding_capacity(factory.limits(), std::max(spare_element_words, job.payload_words));

    // An odd number of passes starts with a copy.
    const bool may_be_odd = job.key.scalar == Scalar::unsigned_integer || job.key_bytes() == 1;
    const bool copies = may_be_odd && (!job.is_narrow() || carried_ == Carried::payload);
    const bool takes_words = job.truncates && (job.indices || !job.is_narrow());
    const Stored words;
    if (copies || gathers() || takes_words) {
        word_mover_ = make_mover(factory, job, words, words);
    }
    key_widener_ = job.is_narrow() ? make_mover(factory, job, job.key.input, words) : word_mover_;
    key_narrower_ = job.is_narrow() ? make_mover(factory, job, words, job.key.input) : word_mover_;
}

bool LongSort::gathers() const {
    return carried_ == Carried::indices && job_.payload_words != 0;
}

LongSort::Arrays LongSort::lay_out() const {
    const bool keys_live_here = job_.is_narrow() || job_.indices || job_.truncates;
    const bool indices_live_here =
        carried_ == Carried::indices && (!job_.indices || job_.truncates);
    Arrays arrays;
    arrays.spare_carried = job_.key.words;
    arrays.home_keys = arrays.spare_carried + (carried_ == Carried::nothing ? 0 : 1);
    // To be gathered in place, the payload is copied over all that lies before the indices.
    arrays.home_indices = std::max(arrays.home_keys + (keys_live_here ? job_.key.words : 0),
                                   job_.truncates ? 0 : job_.payload_words);
    arrays.end = arrays.home_indices + (indices_live_here ? 1 : 0);
    return arrays;
}

std::uint64_t LongSort::scratch_size(std::uint32_t count) const {
    return scratch_bytes_for(passes_.state_words(count) + std::uint64_t{count} * arrays_.end);
}

Range LongSort::array(const SortCall& call, std::uint32_t start, std::uint32_t words) const {
    const std::uint64_t count = call.count;
    return scratch_words(call.scratch, passes_.state_words(call.count) + count * start,
                         count * words);
}

SortData LongSort::home_of(const SortCall& call) const {
    SortData home = {call.output,
                     carried_ == Carried::indices ? call.indices : call.payload_output};
    if (job_.is_narrow() || job_.truncates || !is_given(call.output)) {
        home.keys = array(call, arrays_.home_keys, job_.key.words);
    }
    if (arrays_.end != arrays_.home_indices) {
        home.carried = array(call, arrays_.home_indices, 1);
    }
    return home;
}

void LongSort::record(CommandSink& sink, const SortCall& call) const {
    const SortData spare = {
        array(call, 0, job_.key.words),
        array(call, arrays_.spare_carried, arrays_.home_keys - arrays_.spare_carried)};
    const SortData home = home_of(call);
    const RadixPasses::State state = passes_.prepare(sink, call);
    passes_.record(sink, state, bring_in(sink, state, call, spare, home), spare, home);
    take_out(sink, state, call, home);
}

void LongSort::move(CommandSink& sink, RadixPasses::State state, const Move& what) const {
    state.buffers[input_binding] = what.from;
    state.buffers[output_binding] = what.to;
    state.buffers[indices_binding] = what.indices;
    state.constants.element_units = what.element_units;
    state.constants.gathers = is_given(what.indices) ? 1 : 0;
    what.kernel.dispatch(sink, state.buffers, state.constants,
                         std::min(state.constants.tiles, max_move_workgroups_));
}

SortData LongSort::bring_in(CommandSink& sink, const RadixPasses::State& state,
                            const SortCall& call, const SortData& spare,
                            const SortData& home) const {
    const Range payload = carried_ == Carried::payload ? call.payload_input : Range{};
    if (state.passes % 2 != 0) {
        move(sink, state, {*key_widener_, call.input, spare.keys, job_.key.words});
        if (is_given(payload)) {
            move(sink, state, {*word_mover_, payload, spare.carried});
        }
        return spare;
    }
    if (job_.is_narrow()) {
        move(sink, state, {*key_widener_, call.input, home.keys});
        return {home.keys, payload};
    }
    return {call.input, payload};
}

void LongSort::take_out(CommandSink& sink, RadixPasses::State state, const SortCall& call,
                        const SortData& home) const {
    state.constants.kept = call.kept;
    if (is_given(call.output) && !start_together(home.keys, call.output)) {
        move(sink, state, {*key_narrower_, home.keys, call.output, job_.key.words});
    }
    if (job_.indices && job_.truncates) {
        move(sink, state, {*word_mover_, home.carried, call.indices});
    }
    if (!gathers()) {
        return;
    }
    Range payload = call.payload_input;
    if (start_together(payload, call.payload_output)) {
        payload = array(call, 0, job_.payload_words);
        move(sink, state, {*word_mover_, call.payload_input, payload, job_.payload_words});
    }
    move(sink, state,
         {*word_mover_, payload, call.payload_output, job_.payload_words, home.carried});
}

}  // namespace upsweep::internal
