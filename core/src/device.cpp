#include "upsweep/device.hpp"

#include <algorithm>

#include "upsweep/internal/backend.hpp"

namespace upsweep {

Device::Device(std::unique_ptr<internal::DeviceBackend> backend) : backend_(std::move(backend)) {}
Device::Device(Device&& other) noexcept = default;
Device& Device::operator=(Device&& other) noexcept = default;
Device::~Device() = default;

const Capabilities& Device::capabilities() const {
    return backend_->profile().capabilities;
}

std::uint32_t internal::Wiring::slots() const {
    std::uint32_t count = 0;
    for (const std::optional<Port>& port : ports) {
        count = std::max(count, port ? port->slot + 1 : 0);
    }
    return count;
}

std::bitset<max_bindings> internal::Wiring::written_slots() const {
    std::bitset<max_bindings> written;
    for (const std::optional<Port>& port : ports) {
        if (port && port->written) {
            written.set(port->slot);
        }
    }
    return written;
}

const Range& internal::KernelBackend::range_at(const Dispatch& dispatch, std::uint32_t slot) const {
    const auto is_idle = [&dispatch](std::uint32_t one) {
        return dispatch.buffers[one].buffer == 0;
    };
    std::uint32_t chosen = slot;
    for (std::uint32_t other = 0; other < bindings_; ++other) {
        const bool is_closer =
            written_[other] == written_[slot] && written_[chosen] != written_[slot];
        if (!is_idle(other) && (is_idle(chosen) || is_closer)) {
            chosen = other;
        }
    }
    return dispatch.buffers[chosen];
}

void internal::lower_to_minimum_limits(Capabilities& capabilities) {
    capabilities.max_invocations = std::min(capabilities.max_invocations, 128U);
    capabilities.max_shared_bytes = std::min(capabilities.max_shared_bytes, 16U << 10);
    capabilities.max_storage_buffers = std::min(capabilities.max_storage_buffers, 4U);
    capabilities.max_workgroups = std::min(capabilities.max_workgroups, 65535U);
    capabilities.max_binding_bytes =
        std::min(capabilities.max_binding_bytes, std::uint64_t{1} << 24);
    capabilities.offset_alignment = std::max(capabilities.offset_alignment, 256U);
}

}  // namespace upsweep
