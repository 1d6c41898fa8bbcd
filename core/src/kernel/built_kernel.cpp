#include "kernel/built_kernel.hpp"

#include "kernel/ranges.hpp"

namespace upsweep::internal {

bool BuiltKernel::has_joined(Role role) const {
    return wiring_.ports[number_of(role)] && wiring_.owner_of(number_of(role)) != number_of(role);
}

Dispatch BuiltKernel::bind(const Buffers& buffers, Offsets& offsets,
                           std::uint32_t workgroups) const {
    const Capabilities& limits = compiled_->device().profile().capabilities;
    Dispatch work;
    Range written;
    for (std::uint32_t number = 0; number < max_bindings; ++number) {
        const Role role{number};
        const Range& range = buffers[role];
        const std::optional<Wiring::Port>& port = wiring_.ports[number];
        if (!port || !is_given(range)) {
            continue;
        }
        Range& binding = work.buffers[port->binding];
        if (!is_given(binding)) {
            binding = {range.buffer, range.offset - range.offset % binding_alignment(limits), 0};
        }
        const std::uint64_t start = range.offset - binding.offset;
        binding.size =
            std::max(binding.size, round_up<std::uint64_t>(start + range.size, word_bytes));
        offsets[number] = static_cast<std::uint8_t>(start / port->item_bytes);
        if (role == scratch_role || role == output_role || role == total_role) {
            written = binding;
        }
    }
    // Every binding needs a buffer, so idle ones repeat one that the dispatch writes anyway.
    for (std::uint32_t binding = 0; binding < compiled_->bindings(); ++binding) {
        if (!is_given(work.buffers[binding])) {
            work.buffers[binding] = written;
        }
    }
    // Kernels that get more than a dimension holds ignore the surplus workgroups.
    const std::uint32_t layers = divide_up(workgroups, limits.max_workgroups);
    work.workgroups = {divide_up(workgroups, layers), layers, 1};
    return work;
}

}  // namespace upsweep::internal
