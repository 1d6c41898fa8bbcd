#include "kernel/custom_use.hpp"

#include <bitset>

namespace upsweep::internal {

CustomUse::CustomUse(const CustomOperator& custom, const CustomFunction& loading,
                     const CustomFunction& storing)
    : loads(loading.is_defined),
      stores(storing.is_defined),
      reads_constants(loading.reads_constants || storing.reads_constants),
      used(loading.reads | storing.reads | storing.writes),
      written(storing.writes),
      declared(custom.resources) {}

std::uint32_t CustomUse::buffer_count() const {
    return static_cast<std::uint32_t>(std::bitset<max_custom_buffers>(used).count());
}

BindingUses CustomUse::applied_to(const BindingUses& bindings) const {
    BindingUses all;
    const auto add_buffers = [&](Use use) {
        for (std::uint32_t buffer = 0; buffer < max_custom_buffers; ++buffer) {
            if (uses(buffer) && writes(buffer) == (use == Use::write)) {
                all.push_back({custom_binding(buffer), use});
            }
        }
    };
    add_buffers(Use::write);
    for (const BindingUse& use : bindings) {
        if (!loads || use.binding != input_binding) {
            all.push_back(use);
        }
    }
    add_buffers(Use::read);
    return all;
}

}  // namespace upsweep::internal
