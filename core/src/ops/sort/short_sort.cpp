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

std::vector<KernelPtr> make_turns(KernelFactory& factory, const SortJob& job,
                                  const ShaderPack& module, Parameters whole) {
    whole.set_own(MergeParameters{job.payload_words, job.indices, true});
    std::vector<KernelPtr> turns;
    for (const Parameters& part : split_to_fit(factory.profile().operation_bindings(), whole)) {
        turns.push_back(factory.make(module, part, bindings_of(part)));
    }
    return turns;
}

}  // namespace

ShortSort::ShortSort(KernelFactory& factory, const SortJob& job)
    : job_(job),
      max_workgroups_(factory.limits().max_workgroups),
      max_looping_workgroups_(max_looping_workgroups(factory)) {
    const Tuning& tuning = factory.tuning();
    for (const TileShape& shape : {tuning.sort_block_radix, tuning.large_block_radix}) {
        Parameters by_radix = with_shape(job.parameters(), shape, 1);
        by_radix.gpu_count = job.gpu_count && job.lines == Lines::one;
        if (!shape.empty() && !job.truncates &&
            fits(factory.limits(), by_radix, block_radix_words, job.key.words)) {
            sorters_.push_back({make_turns(factory, job, kernels::sort_block_radix, by_radix)});
        }
    }

    Parameters merging =
        fit_tile(factory.limits(), job.parameters(),
                 no_subgroups(sorters_.empty() ? tuning.sort_merge : tuning.merge_beside_radix),
                 merge_words, job.key.words);
    // Segments can do without the count, which their survey then heeds.
    constexpr std::uint32_t slots_beside_count = 4;
    merging.gpu_count =
        job.gpu_count &&
        (job.lines == Lines::one || factory.profile().operation_bindings() > slots_beside_count);
    sorters_.insert(sorters_.begin(), {make_turns(factory, job, kernels::sort_merge, merging)});
}

const ShortSort::Sorter& ShortSort::sorter_for(std::uint64_t length) const {
    return *std::find_if(sorters_.begin(), sorters_.end() - 1, [length](const Sorter& sorter) {
        return length <= sorter.kernel().tile();
    });
}

const Parameters& ShortSort::kernel_for(std::uint64_t length) const {
    return sorter_for(length).kernel();
}

bool ShortSort::takes_offsets(const SortCall& call) const {
    return call.count <= longest_merged() && call.segments < most_offsets_for_workgroup &&
           sorters_.front().kernel().gpu_count == job_.gpu_count;
}

std::uint32_t ShortSort::workgroups(const Sorter& sorter, const MergeConstants& constants) const {
    const bool merges = &sorter == &sorters_.front();
    if (job_.lines != Lines::segments) {
        const std::uint32_t rows_in_tile = merges ? longest_merged() / constants.count : 1;
        return std::min(divide_up(constants.lines, rows_in_tile), max_workgroups_);
    }
    if (!merges) {
        // Usually few of the medium lines that segments could have exist.
        return std::min(constants.lines, max_looping_workgroups_);
    }
    const std::uint32_t span = longest_merged() * eighths_in_span / 8 / 32 * 32;
    return std::min(divide_up(constants.count, span), max_workgroups_);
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
    if (list.contents != ListOf::medium_lines) {
        const bool has_segments = job_.lines == Lines::segments;
        run(sink, has_segments ? sorters_.front() : sorter_for(constants.count), buffers,
            constants);
        return;
    }
    constants.lines = static_cast<std::uint32_t>(list.range.size / word_bytes - medium_header) /
                      medium_entry_words;
    for (std::uint32_t i = 1; i < sorters_.size() && call.count > sorters_[i - 1].kernel().tile();
         ++i) {
        constants.medium_class = i - 1;
        run(sink, sorters_[i], buffers, constants);
    }
}

void ShortSort::run(CommandSink& sink, const Sorter& sorter, const Buffers& buffers,
                    MergeConstants constants) const {
    for (const KernelPtr& part : sorter.turns) {
        Buffers own = buffers;
        const bool gives_keys = part->parameters().own<MergeParameters>().gives_keys;
        constants.keys_in_place =
            gives_keys && own.mark_if_replaced(output_binding, input_binding) ? 1 : 0;
        constants.payload_in_place =
            own.mark_if_replaced(payload_output_binding, payload_input_binding) ? 1 : 0;
        part->dispatch(sink, own, constants, workgroups(sorter, constants));
    }
}

}  // namespace upsweep::internal
