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

std::uint32_t internal::Wiring::bindings() const {
    std::uint32_t count = 0;
    for (const std::optional<Port>& port : ports) {
        count = std::max(count, port ? port->binding + 1 : 0);
    }
    return count;
}

std::uint32_t internal::Wiring::owner_of(std::uint32_t role) const {
    const auto shares = [&own = ports[role]](const std::optional<Port>& port) {
        return port && own && port->binding == own->binding;
    };
    return static_cast<std::uint32_t>(std::find_if(ports.begin(), ports.end(), shares) -
                                      ports.begin());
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
