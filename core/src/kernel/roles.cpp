#include "kernel/roles.hpp"

#include <algorithm>

namespace upsweep::internal {

Wiring wire(const RoleUses& uses, const DeviceProfile& profile) {
    const Capabilities& limits = profile.capabilities;
    RoleUses owners = uses;
    RoleUses joined;
    for (const RoleUse& use : uses) {
        if (owners.size() <= profile.operation_bindings() || !use.may_join) {
            continue;
        }
        const auto find = [&owners](Role role) {
            return std::find_if(owners.begin(), owners.end(),
                                [role](const RoleUse& owner) { return owner.role == role; });
        };
        owners.erase(find(use.role));
        if (find(*use.may_join) == owners.end()) {
            owners.push_back({*use.may_join, Views::words, true});
        }
        joined.push_back(use);
    }

    // Vulkan counts bindings, and GL counts views.
    const auto has_quads = [](const RoleUse& use) { return use.views == Views::words_and_quads; };
    const std::size_t views =
        owners.size() + std::count_if(owners.begin(), owners.end(), has_quads);
    const bool quads_fit = limits.api == Api::vulkan || views <= limits.max_storage_buffers;

    Wiring wiring;
    for (std::uint32_t binding = 0; binding < owners.size(); ++binding) {
        const RoleUse& owner = owners[binding];
        wiring.ports[number_of(owner.role)] = {binding, owner.aliased,
                                               quads_fit && has_quads(owner), owner.item_bytes};
    }
    for (const RoleUse& use : joined) {
        std::optional<Wiring::Port>& port = wiring.ports[number_of(use.role)];
        port = wiring.ports[number_of(use.may_join.value_or(use.role))];
        if (port) {
            port->item_bytes = use.item_bytes;
        }
    }
    return wiring;
}

}  // namespace upsweep::internal
