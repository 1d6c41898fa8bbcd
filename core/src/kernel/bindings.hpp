#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "kernel/ranges.hpp"
#include "upsweep/internal/backend.hpp"

namespace upsweep::internal {

constexpr std::uint32_t number_of(Binding role) {
    return static_cast<std::uint32_t>(role);
}

enum class Use { read, write };
enum class Views { words, words_and_quads };
enum class Joins { if_bindings_are_few, always };

/// Puts a role at the binding of another.
struct Joining {
    Binding owner = {};
    Joins when = Joins::if_bindings_are_few;
};

/// A buffer that a kernel needs.
struct BindingUse {
    Binding role = {};
    Use use = Use::read;
    Views views = Views::words;
    /// Below 4 for narrow elements, whose range may then start and end inside a word.
    std::uint32_t item_bytes = word_bytes;
    std::optional<Joining> joining = std::nullopt;
};

constexpr BindingUse joined(BindingUse use, Binding owner,
                            Joins when = Joins::if_bindings_are_few) {
    return {use.role, use.use, use.views, use.item_bytes, Joining{owner, when}};
}

/// The first is one that the kernel writes. Roles join others in their order, until the rest fit.
/// An idle binding repeats the first of its use, so one that may hold a guest's input comes last.
using BindingUses = std::vector<BindingUse>;

Wiring wire(const BindingUses& uses, const DeviceProfile& profile);

/// What one dispatch gives each role. A role that it does not touch may have a null range.
class Buffers {
public:
    Range& operator[](Binding role) { return ranges_[number_of(role)]; }
    const Range& operator[](Binding role) const { return ranges_[number_of(role)]; }

    /// Whether the range of `written` replaces that of `read`. The latter then gets no binding, and
    /// the kernel must be told to read it through the view of `written`.
    bool replaces(Binding written, Binding read) {
        replaced_[number_of(read)] =
            is_given((*this)[read]) && start_together((*this)[read], (*this)[written]);
        return is_replaced(read);
    }
    [[nodiscard]] bool is_replaced(Binding role) const { return replaced_[number_of(role)]; }

private:
    std::array<Range, max_bindings> ranges_ = {};
    std::bitset<max_bindings> replaced_;
};

}  // namespace upsweep::internal
