#pragma once

#include <array>
#include <optional>
#include <vector>

#include "kernel/interface.hpp"
#include "upsweep/internal/backend.hpp"

namespace upsweep::internal {

constexpr std::uint32_t number_of(Role role) {
    return static_cast<std::uint32_t>(role);
}

enum class Views { words, words_and_quads };

/// A buffer that a kernel needs.
struct RoleUse {
    Role role = {};
    Views views = Views::words;
    /// Another role, or its other view, may reach the same bytes.
    bool aliased = false;
    /// The role whose binding it takes on a device that has too few.
    std::optional<Role> may_join = std::nullopt;
    /// Below 4 for narrow elements, whose range may then start and end inside a word.
    std::uint32_t item_bytes = word_bytes;
};

/// The first is one that the kernel writes. Roles join others in their order, until the rest fit.
using RoleUses = std::vector<RoleUse>;

Wiring wire(const RoleUses& uses, const DeviceProfile& profile);

/// What one dispatch gives each role. A role that it does not touch may have a null range.
class Buffers {
public:
    Range& operator[](Role role) { return ranges_[number_of(role)]; }
    const Range& operator[](Role role) const { return ranges_[number_of(role)]; }

private:
    std::array<Range, max_bindings> ranges_ = {};
};

}  // namespace upsweep::internal
