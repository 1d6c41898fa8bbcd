#include "ops/sort/short_sort.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"
#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// Past this, marking the heads would keep one workgroup too long.
constexpr std::uint32_t most_offsets_for_workgroup = 1 << 14;

BindingUses bindings_of(const Parameters& kernel) {
    const auto merge = kernel.own<MergeParameters>();
    const auto [lines, truncates] = kernel.own<SortLineParameters>();
    BindingUses bindings;
    if (merge.gives_indices) {
        bindings.push_back({indices_binding, Use::write});
    }
    if (merge.gives_keys) {
        bindings.push_back(key_use(output_binding, kernel.output_bits));
    }
    if (merge.payload_words != 0) {
        bindings.push_back({payload_output_binding, Use::write});
        bindings.push_back({payload_input_binding});
    }
    bindings.push_back(key_use(input_binding, kernel.input_bits));
    if (truncates || lines == Lines::segments) {
        bindings.push_back({list_binding});
    }
    if (kernel.gpu_count) {
        bindings.push_back({count_binding});
    }
    return bindings;
}

/// The payload goes first, since the keys may be sorted in place.
std::vector<Parameters> split_to_fit(std::uint32_t slots, const Parameters& whole) {
    const auto merge = whole.own<MergeParameters>();
    if (merge.payload_words == 0 || bindings_of(whole).size() <= slots) {
        return {whole};
    }
    Parameters payload = whole;
    payload.set_own(MergeParameters{merge.payload_words, false, false});
    Parameters keys = whole;
    keys.set_own(MergeParameters{0, merge.gives_indices, true});
    return {payload, keys};
}

}  // namespace

ShortSort::ShortSort(KernelFactory& factory, const SortJob& job)
    : job_(job), max_workgroups_(factory.limits().max_workgroups) {
    const std::uint32_t slots = factory.profile().operation_bindings();
    Parameters whole =
        fit_tile(factory.limits(), job.parameters(), no_subgroups(factory.tuning().sort_merge),
                 merge_words, job.key.words);
    whole.set_own(MergeParameters{job.payload_words, job.indices, true});
    // Segments can do without the count, which their survey then heeds.
    constexpr std::uint32_t slots_beside_count = 4;
    whole.gpu_count = job.gpu_count && (job.lines == Lines::one || slots > slots_beside_count);
    for (const Parameters& part : split_to_fit(slots, whole)) {
        kernels_.push_back(factory.make("sort_merge", part, bindings_of(part)));
    }
}

bool ShortSort::takes_offsets(const SortCall& call) const {
    return call.count <= longest_line() && call.segments < most_offsets_for_workgroup &&
           kernel().gpu_count == job_.gpu_count;
}

std::uint32_t ShortSort::workgroups(const MergeConstants& constants) const {
    const std::uint32_t span = longest_line() * eighths_in_span / 8 / 32 * 32;
    return std::min(job_.lines == Lines::segments
                        ? divide_up(constants.count, span)
                        : divide_up(constants.lines, longest_line() / constants.count),
                    max_workgroups_);
}

void ShortSort::record(CommandSink& sink, const SortCall& call, const List& list) const {
    Buffers buffers;
    buffers[input_binding] = call.input;
    buffers[output_binding] = call.output;
    buffers[payload_input_binding] = call.payload_input;
    buffers[payload_output_binding] = call.payload_output;
    buffers[indices_binding] = call.indices;
    buffers[list_binding] = list.range;
    buffers[count_binding] = call.gpu_count;

    const BitRange order = job_.order(call.bits);
    MergeConstants constants;
    constants.count = list.contents == ListOf::candidates
                          ? static_cast<std::uint32_t>(list.range.size / word_bytes / call.rows())
                          : call.length;
    constants.lines = job_.lines == Lines::segments ? call.segments : call.rows();
    constants.list_of = list.contents;
    constants.low_mask = mask_of(order, 0);
    constants.high_mask = mask_of(order, 1);
    constants.has_output = is_given(call.output) ? 1 : 0;
    constants.row_length = call.length;
    constants.kept = call.kept;
    for (const KernelPtr& part : kernels_) {
        Buffers own = buffers;
        const bool gives_keys = part->parameters().own<MergeParameters>().gives_keys;
        constants.keys_in_place =
            gives_keys && own.mark_if_replaced(output_binding, input_binding) ? 1 : 0;
        constants.payload_in_place =
            own.mark_if_replaced(payload_output_binding, payload_input_binding) ? 1 : 0;
        part->dispatch(sink, own, constants, workgroups(constants));
    }
}

}  // namespace upsweep::internal
