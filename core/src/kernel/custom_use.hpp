#pragma once

#include <cstdint>

#include "kernel/bindings.hpp"
#include "upsweep/shader.hpp"

namespace upsweep::internal {

/// The functions of a host's file that one operation runs, and what they touch. By default, none.
struct CustomUse {
    constexpr CustomUse() = default;
    /// `loading` is the file's `load`, `keep` or `key`.
    CustomUse(const CustomOperator& custom, const CustomFunction& loading,
              const CustomFunction& storing = {});

    [[nodiscard]] constexpr bool any() const { return loads || stores; }
    [[nodiscard]] constexpr bool uses(std::uint32_t buffer) const {
        return (used >> buffer & 1U) != 0;
    }
    [[nodiscard]] constexpr bool writes(std::uint32_t buffer) const {
        return (written >> buffer & 1U) != 0;
    }
    [[nodiscard]] std::uint32_t buffer_count() const;

    /// Adds the host's buffers, and drops the input if the host loads.
    [[nodiscard]] BindingUses applied_to(const BindingUses& bindings) const;

    bool loads = false;
    bool stores = false;
    bool reads_constants = false;
    /// A bit for each of the host's bindings.
    std::uint32_t used = 0;
    std::uint32_t written = 0;
    CustomResources declared = {};
};

}  // namespace upsweep::internal
