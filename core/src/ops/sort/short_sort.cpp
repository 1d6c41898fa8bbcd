#include "ops/sort/short_sort.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"
#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// Past this, marking the heads would keep one workgroup too long.
constexpr std::uint32_t most_offsets_for_workgroup = 1 << 14;

RoleUses roles_of(const Parameters& kernel) {
    RoleUses roles;
    if (kernel.gives_indices) {
        roles.push_back({indices_role, Use::write});
    }
    if (kernel.gives_keys) {
        roles.push_back(key_role(output_role, kernel.output_bits));
    }
    if (kernel.payload_words != 0) {
        roles.push_back({payload_output_role, Use::write});
        roles.push_back({payload_input_role});
    }
    roles.push_back(key_role(input_role, kernel.input_bits));
    if (kernel.truncates || kernel.lines == Lines::segments) {
        roles.push_back({list_role});
    }
    if (kernel.gpu_count) {
        roles.push_back({count_role});
    }
    return roles;
}

/// The payload goes first, since the keys may be sorted in place.
std::vector<Parameters> split_to_fit(std::uint32_t bindings, const Parameters& whole) {
    if (whole.payload_words == 0 || roles_of(whole).size() <= bindings) {
        return {whole};
    }
    Parameters payload = whole;
    payload.gives_keys = payload.gives_indices = false;
    Parameters keys = whole;
    keys.payload_words = 0;
    return {payload, keys};
}

}  // namespace

ShortSort::ShortSort(KernelFactory& factory, const SortJob& job)
    : job_(job), max_workgroups_(factory.limits().max_workgroups) {
    const std::uint32_t bindings = factory.profile().operation_bindings();
    Parameters whole =
        fit_tile(factory.limits(), job.parameters(), no_subgroups(factory.tuning().sort_merge),
                 merge_words, job.key.words);
    whole.payload_words = job.payload_words;
    whole.gives_keys = true;
    whole.gives_indices = job.indices;
    // Segments can do without the count, which their survey then heeds.
    constexpr std::uint32_t bindings_beside_count = 4;
    whole.gpu_count =
        job.gpu_count && (job.lines == Lines::one || bindings > bindings_beside_count);
    for (const Parameters& part : split_to_fit(bindings, whole)) {
        kernels_.push_back(factory.make("sort_merge", part, roles_of(part)));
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
    buffers[input_role] = call.input;
    buffers[output_role] = call.output;
    buffers[payload_input_role] = call.payload_input;
    buffers[payload_output_role] = call.payload_output;
    buffers[indices_role] = call.indices;
    buffers[list_role] = list.range;
    buffers[count_role] = call.gpu_count;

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
        constants.keys_in_place =
            part->parameters().gives_keys && own.replaces(output_role, input_role) ? 1 : 0;
        constants.payload_in_place = own.replaces(payload_output_role, payload_input_role) ? 1 : 0;
        part->dispatch(sink, own, constants, workgroups(constants));
    }
}

}  // namespace upsweep::internal
