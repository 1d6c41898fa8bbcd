#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "kernel/ranges.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/types.hpp"

namespace upsweep::internal {

constexpr std::uint32_t number_of(Binding binding) {
    return static_cast<std::uint32_t>(binding);
}

static_assert(UPSWEEP_FIRST_CUSTOM_BINDING == max_bindings);

/// Of one of the host's own buffers.
constexpr Binding custom_binding(std::uint32_t buffer) {
    return Binding{UPSWEEP_FIRST_CUSTOM_BINDING + buffer};
}

enum class Use { read, write };
enum class Views { words, words_and_quads };
enum class Sharing { if_slots_are_few, always };

/// Lets a binding share the slot of another.
struct SharedSlot {
    Binding owner = {};
    Sharing when = Sharing::if_slots_are_few;
};

/// A buffer that a kernel needs.
struct BindingUse {
    Binding binding = {};
    Use use = Use::read;
    Views views = Views::words;
    /// Below 4 for narrow elements, whose range may then start and end inside a word.
    std::uint32_t unit_bytes = word_bytes;
    std::optional<SharedSlot> shared_slot = std::nullopt;
};

constexpr BindingUse sharing_slot(BindingUse use, Binding owner,
                                  Sharing when = Sharing::if_slots_are_few) {
    return {use.binding, use.use, use.views, use.unit_bytes, SharedSlot{owner, when}};
}

/// The first is one that the kernel writes. Bindings share slots in this order, until all fit.
/// A slot with no range is given the first buffer that has the same access, so list last a slot
/// that an input may share.
using BindingUses = std::vector<BindingUse>;

Wiring wire(const BindingUses& uses, const DeviceProfile& profile);

/// What one dispatch gives each binding. A binding that it does not touch may have a null range.
class Buffers {
public:
    Range& operator[](Binding binding) { return ranges_[number_of(binding)]; }
    const Range& operator[](Binding binding) const { return ranges_[number_of(binding)]; }

    /// Whether the range of `written` replaces that of `read`. The latter is then not bound, and
    /// the kernel must be told to read it through `written`.
    bool mark_if_replaced(Binding written, Binding read) {
        replaced_[number_of(read)] =
            is_given((*this)[read]) && start_together((*this)[read], (*this)[written]);
        return is_replaced(read);
    }
    [[nodiscard]] bool is_replaced(Binding binding) const { return replaced_[number_of(binding)]; }

    /// A kernel with the host's own functions needs it.
    const CustomArguments* custom = nullptr;

private:
    std::array<Range, max_bindings> ranges_ = {};
    std::bitset<max_bindings> replaced_;
};

}  // namespace upsweep::internal
