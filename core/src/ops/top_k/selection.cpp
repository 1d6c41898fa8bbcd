#include "ops/top_k/selection.hpp"

#include <algorithm>

#include "interface/top_k.h"
#include "kernel/ranges.hpp"
#include "tile/shared_memory.hpp"

namespace upsweep::internal {

Selection::Selection(KernelFactory& factory, const SortJob& job, std::uint32_t short_length)
    : job_(job), short_length_(short_length), max_workgroups_(factory.limits().max_workgroups) {
    Parameters kernel = with_shape(job.parameters(), factory.tuning().top_k_select, 1);
    kernel.threads = std::min(kernel.threads, factory.limits().max_invocations);
    kernel.fan_in = factory.tuning().fan_in;
    kernel_ = factory.make(
        kernels::top_k_select, kernel,
        {{output_binding, Use::write}, key_use(input_binding, kernel.input_bits), {list_binding}});
}

std::uint32_t Selection::largest_k() const {
    return std::min(short_length_, kernel_->parameters().tile() / 2);
}

std::uint32_t Selection::survivors(std::uint32_t candidates, std::uint32_t k) const {
    const std::uint32_t tile = kernel_->parameters().tile();
    return candidates / tile * k + std::min(candidates % tile, k);
}

std::uint64_t Selection::scratch_size(const SortCall& call) const {
    // Rounds alternate between two lists.
    const std::uint32_t first = survivors(call.length, call.kept);
    const std::uint32_t second = first > short_length_ ? survivors(first, call.kept) : 0;
    return scratch_bytes_for(std::uint64_t{call.rows()} * (first + second));
}

ShortSort::List Selection::record(CommandSink& sink, const SortCall& call) const {
    const BitRange order = job_.order(call.bits);
    SelectConstants constants;
    constants.rows = call.rows();
    constants.row_length = constants.candidates = call.length;
    constants.k = call.kept;
    constants.low_mask = mask_of(order, 0);
    constants.high_mask = mask_of(order, 1);

    const std::uint64_t second_list =
        std::uint64_t{call.rows()} * survivors(call.length, call.kept);
    ShortSort::List list;
    Buffers buffers;
    buffers[input_binding] = call.input;
    for (std::uint32_t round = 0; constants.candidates > short_length_; ++round) {
        constants.survivors = survivors(constants.candidates, call.kept);
        buffers[list_binding] = list.range;
        list = {ListOf::candidates,
                scratch_words(call.scratch, round % 2 * second_list,
                              std::uint64_t{call.rows()} * constants.survivors)};
        buffers[output_binding] = list.range;
        const std::uint32_t tiles =
            call.rows() * divide_up(constants.candidates, kernel_->parameters().tile());
        kernel_->dispatch(sink, buffers, constants, std::min(tiles, max_workgroups_));
        constants.candidates = constants.survivors;
    }
    return list;
}

}  // namespace upsweep::internal
