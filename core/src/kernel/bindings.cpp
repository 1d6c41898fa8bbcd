#include "kernel/bindings.hpp"

#include <algorithm>
#include <utility>

namespace upsweep::internal {

Wiring wire(const BindingUses& uses, const DeviceProfile& profile) {
    const Capabilities& limits = profile.capabilities;
    BindingUses owners = uses;
    const auto find = [&owners](Binding binding) {
        return std::find_if(owners.begin(), owners.end(), [binding](const BindingUse& owner) {
            return owner.binding == binding;
        });
    };
    std::vector<std::pair<BindingUse, Binding>> sharers;
    for (const Sharing when : {Sharing::always, Sharing::if_slots_are_few}) {
        for (const BindingUse& use : uses) {
            if (!use.shared_slot || use.shared_slot->when != when ||
                (when != Sharing::always && owners.size() <= profile.operation_bindings())) {
                continue;
            }
            owners.erase(find(use.binding));
            if (find(use.shared_slot->owner) == owners.end()) {
                owners.push_back({use.shared_slot->owner, Use::write});
            }
            sharers.emplace_back(use, use.shared_slot->owner);
        }
    }

    // Vulkan counts slots, and GL counts views.
    const auto has_quads = [](const BindingUse& use) {
        return use.views == Views::words_and_quads;
    };
    const std::size_t views = owners.size() + static_cast<std::size_t>(std::count_if(
                                                  owners.begin(), owners.end(), has_quads));
    const bool quads_fit = limits.api == Api::vulkan || views <= limits.max_storage_buffers;

    Wiring wiring;
    const auto connect = [&](const BindingUse& use, Binding to) {
        const auto owner = find(to);
        wiring.ports[number_of(use.binding)] = {static_cast<std::uint32_t>(owner - owners.begin()),
                                                number_of(to), owner->use == Use::write,
                                                quads_fit && has_quads(*owner), use.unit_bytes};
    };
    for (const BindingUse& owner : owners) {
        connect(owner, owner.binding);
    }
    for (const auto& [sharer, owner] : sharers) {
        connect(sharer, owner);
    }
    return wiring;
}

}  // namespace upsweep::internal
