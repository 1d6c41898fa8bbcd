#include "kernel/bindings.hpp"

#include <algorithm>
#include <utility>

namespace upsweep::internal {

Wiring wire(const BindingUses& uses, const DeviceProfile& profile) {
    const Capabilities& limits = profile.capabilities;
    BindingUses owners = uses;
    const auto find = [&owners](Binding role) {
        return std::find_if(owners.begin(), owners.end(),
                            [role](const BindingUse& owner) { return owner.role == role; });
    };
    std::vector<std::pair<BindingUse, Binding>> guests;
    for (const Joins when : {Joins::always, Joins::if_bindings_are_few}) {
        for (const BindingUse& use : uses) {
            if (!use.joining || use.joining->when != when ||
                (when != Joins::always && owners.size() <= profile.operation_bindings())) {
                continue;
            }
            owners.erase(find(use.role));
            if (find(use.joining->owner) == owners.end()) {
                owners.push_back({use.joining->owner, Use::write});
            }
            guests.emplace_back(use, use.joining->owner);
        }
    }

    // Vulkan counts bindings, and GL counts views.
    const auto has_quads = [](const BindingUse& use) {
        return use.views == Views::words_and_quads;
    };
    const std::size_t views =
        owners.size() + std::count_if(owners.begin(), owners.end(), has_quads);
    const bool quads_fit = limits.api == Api::vulkan || views <= limits.max_storage_buffers;

    Wiring wiring;
    const auto connect = [&](const BindingUse& use, Binding to) {
        const auto owner = find(to);
        wiring.ports[number_of(use.role)] = {static_cast<std::uint32_t>(owner - owners.begin()),
                                             number_of(to), owner->use == Use::write,
                                             quads_fit && has_quads(*owner), use.item_bytes};
    };
    for (const BindingUse& owner : owners) {
        connect(owner, owner.role);
    }
    for (const auto& [guest, owner] : guests) {
        connect(guest, owner);
    }
    return wiring;
}

}  // namespace upsweep::internal
