#pragma once

#include <optional>

#include "tile/piece.hpp"
#include "tile/staging_kernels.hpp"

namespace upsweep::internal {

/// Which of the initial value, the GPU count and the total a call may give as a GPU range.
struct SmallRanges {
    bool initial = false;
    bool count = false;
    bool total = false;
};

/// Adds their bindings, which can share the scratch's slot.
inline void add_small_ranges(BindingUses& bindings, SmallRanges small_ranges,
                             Sharing when = Sharing::if_slots_are_few) {
    for (const auto& [use, wanted] :
         {std::pair{BindingUse{initial_binding}, small_ranges.initial},
          std::pair{BindingUse{count_binding}, small_ranges.count},
          std::pair{BindingUse{total_binding, Use::write}, small_ranges.total}}) {
        if (wanted) {
            bindings.push_back(sharing_slot(use, scratch_binding, when));
        }
    }
}

/// Has the kernel read an initial value that its total replaces through the total's view. An
/// operation whose total replaces something else overloads this for its constants.
template <typename Constants>
void read_replaced_range(const BuiltKernel& kernel, Buffers& bound, Constants& constants) {
    // If the total shares the scratch's slot, so does the initial value.
    if (!kernel.shares_slot(total_binding) &&
        bound.mark_if_replaced(total_binding, initial_binding) &&
        constants.initial_from == InitialFrom::range) {
        constants.initial_from = InitialFrom::total;
    }
}

/// What a piece's kernels ask of the scratch.
struct ScratchUse {
    /// Behind the header.
    std::optional<std::uint64_t> words = std::nullopt;
    std::optional<PrepareConstants> clearing = std::nullopt;
    /// One workgroup may write the total before another has read what it replaces.
    bool total_may_be_early = false;
};

/// Binds a piece's initial value, GPU count and total. One that shares the slot of a scratch in
/// use, or that the total would overwrite too early, is copied through the scratch.
class Staging {
public:
    Staging() = default;
    /// Compiles what `kernel` may need. `prepares`: a call may clear, or write its total early.
    void provide_for(KernelFactory& factory, const BuiltKernel& kernel, SmallRanges small_ranges,
                     bool prepares);

    /// Whether a call can have more small ranges than the kernel has slots for.
    static bool needs_scratch(const BuiltKernel& kernel, SmallRanges small_ranges);

    /// Records what comes before the kernel, and gives its buffers.
    Buffers bring_in(CommandSink& sink, const BuiltKernel& kernel, const Piece& piece,
                     const ScratchUse& use) const;
    void take_out(CommandSink& sink, const Buffers& bound, const Piece& piece) const;

private:
    std::optional<Preparer> preparer_;
    std::optional<Copier> copier_;
};

}  // namespace upsweep::internal
