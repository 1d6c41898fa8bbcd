#pragma once

#include <optional>

#include "tile/piece.hpp"
#include "tile/staging_kernels.hpp"

namespace upsweep::internal {

/// Which of a kernel's ends a call may give as a GPU range.
struct GivenEnds {
    bool initial = false;
    bool count = false;
    bool total = false;
};

/// Adds the initial value, the GPU count and the total, which can join the scratch's binding.
void add_end_roles(BindingUses& roles, GivenEnds ends, Joins when = Joins::if_bindings_are_few);

/// Has the kernel read an initial value that its total replaces through the total's view. An
/// operation whose total replaces something else overloads this for its constants.
template <typename Constants>
void read_replaced_ends(const BuiltKernel& kernel, Buffers& bound, Constants& constants) {
    // Beside a total that has joined the scratch, the initial value is at that binding too.
    if (!kernel.has_joined(total_binding) && bound.replaces(total_binding, initial_binding) &&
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

/// Brings a piece's ends to its kernel. Each is bound where it lies, unless it has joined the
/// binding of a scratch that is in use, or the total would replace it too early. Then it passes
/// through the scratch.
class Staging {
public:
    Staging() = default;
    /// Compiles what `kernel` may need. `prepares`: some call clears, or has an early total.
    void provide_for(KernelFactory& factory, const BuiltKernel& kernel, GivenEnds ends,
                     bool prepares);

    /// Whether a call can have more ends than the kernel has bindings for.
    static bool needs_scratch(const BuiltKernel& kernel, GivenEnds ends);

    /// Records what comes before the kernel, and gives its buffers.
    Buffers bring_in(CommandSink& sink, const BuiltKernel& kernel, const Piece& piece,
                     const ScratchUse& use) const;
    void take_out(CommandSink& sink, const Buffers& bound, const Piece& piece) const;

private:
    std::optional<Preparer> preparer_;
    std::optional<Copier> copier_;
};

}  // namespace upsweep::internal
