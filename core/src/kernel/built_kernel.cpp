#include "kernel/built_kernel.hpp"

#include <cstring>

#include "kernel/ranges.hpp"

namespace upsweep::internal {

bool BuiltKernel::shares_slot(Binding binding) const {
    const std::optional<Wiring::Port>& port = wiring_.ports[number_of(binding)];
    return port && port->owner != number_of(binding);
}

void BuiltKernel::trim_initial(void* constants, std::size_t bytes, std::size_t offset,
                               std::size_t field_bytes) const {
    auto* const field = static_cast<std::byte*>(constants) + offset;
    const std::size_t used = std::min(std::size_t{value_words_} * word_bytes, field_bytes);
    std::memmove(field + used, field + field_bytes, bytes - offset - field_bytes);
}

Dispatch BuiltKernel::bind(const Buffers& buffers, Offsets& offsets,
                           std::uint32_t workgroups) const {
    const Capabilities& limits = compiled_->device().profile().capabilities;
    const auto for_each_given = [&](const auto& visit) {
        for (std::uint32_t number = 0; number < max_bindings; ++number) {
            const std::optional<Wiring::Port>& port = wiring_.ports[number];
            if (port && is_given(buffers[Binding{number}])) {
                visit(Binding{number}, *port, buffers[Binding{number}]);
            }
        }
    };
    const auto aligned_start = [&limits](const Range& range) {
        return range.offset - range.offset % binding_alignment(limits);
    };
    Dispatch work;
    for_each_given([&](Binding binding, const Wiring::Port& port, const Range& range) {
        Range& slot = work.buffers[port.slot];
        if (!buffers.is_replaced(binding) && (!is_given(slot) || range.offset < slot.offset)) {
            slot = {range.buffer, aligned_start(range), 0};
        }
    });
    for_each_given([&](Binding binding, const Wiring::Port& port, const Range& range) {
        Range& slot = work.buffers[port.slot];
        std::uint64_t start = range.offset - aligned_start(range);
        if (!buffers.is_replaced(binding)) {
            start = range.offset - slot.offset;
            slot.size =
                std::max(slot.size, round_up<std::uint64_t>(start + range.size, word_bytes));
        }
        offsets[number_of(binding)] = static_cast<std::uint8_t>(start / port.unit_bytes);
    });
    // Kernels that get more than a dimension holds ignore the surplus workgroups.
    const std::uint32_t layers = divide_up(workgroups, limits.max_workgroups);
    work.workgroups = {divide_up(workgroups, layers), layers, 1};
    return work;
}

void BuiltKernel::dispatch_with_custom(CommandSink& sink, Dispatch work,
                                       const CustomArguments& custom) const {
    // A call with no elements may have empty ones.
    for (std::uint32_t buffer = 0; buffer < max_custom_buffers; ++buffer) {
        const std::optional<Wiring::Port>& port = wiring_.ports[number_of(custom_binding(buffer))];
        if (port && custom.buffers[buffer].size != 0) {
            work.buffers[port->slot] = custom.buffers[buffer];
        }
    }
    constexpr std::size_t offset = UPSWEEP_CUSTOM_CONSTANTS_OFFSET;
    static_assert(offset + max_custom_constant_bytes == max_constant_bytes);
    std::array<std::byte, max_constant_bytes> constants = {};
    std::memcpy(constants.data(), work.constants, std::min(work.constant_bytes, offset));
    std::memcpy(&constants[offset], custom.constants.data(), custom.constants.bytes());
    work.constants = constants.data();
    work.constant_bytes = constants.size();
    sink.dispatch(*compiled_, work);
}

}  // namespace upsweep::internal
