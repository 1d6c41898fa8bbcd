#pragma once

#include <memory>
#include <optional>

#include "tile/fitting.hpp"
#include "tile/grid.hpp"
#include "tile/staging.hpp"
#include "upsweep/internal/explain.hpp"

/// A strategy is one path's kernels, and how it would dispatch them for a piece.
namespace upsweep::internal {

/// What an operation wants of its tile kernels, on whichever path.
struct TileJob {
    const ShaderPack* pack = nullptr;
    Element element = {};
    /// All but the shape and the path.
    Parameters parameters = {};
    SharedWords shared_words = nullptr;
    /// The operation's data, with the output first. `make` adds the scratch and small ranges.
    BindingUses data_bindings = {};
    /// Of the widest element in those buffers.
    std::uint32_t widest_bytes = word_bytes;
    /// Pieces may hand each other carries.
    bool carries = false;
    SmallRanges small_ranges = {};
    /// The total may replace the initial value or the GPU count.
    bool total_replaces_small_range = false;
    TileTuning tuning = {};
    TileShape one_workgroup = {};

    [[nodiscard]] Parameters fitted(const KernelFactory& factory, const TileShapes& wanted,
                                    Pass pass) const;
    KernelPtr make(KernelFactory& factory, const Parameters& fitted_parameters) const;
};

struct Route {
    Path path = Path::one_tile;
    const BuiltKernel* kernel = nullptr;
    Grid grid;
    std::uint32_t workgroups = 0;
    ScratchUse scratch = {};
    /// Runs before `kernel`, with the same buffers and constants.
    const BuiltKernel* first_pass = nullptr;
};

class Strategy {
public:
    Strategy() = default;
    Strategy(const Strategy&) = delete;
    Strategy& operator=(const Strategy&) = delete;
    virtual ~Strategy() = default;

    /// Empty if the extent is not for this path.
    [[nodiscard]] virtual std::optional<Route> route(const Extent& extent) const = 0;
    /// The most that `route` asks for behind the header, for any extent up to `elements`.
    [[nodiscard]] virtual std::uint64_t most_scratch_words(std::uint32_t elements) const = 0;
};

/// A path's strategy, and its kernel that writes the output, which a single workgroup may borrow.
struct MadeStrategy {
    std::unique_ptr<const Strategy> strategy;
    KernelPtr main_kernel;
};

/// One workgroup, for up to `most_elements` that lie side by side.
std::unique_ptr<const Strategy> make_one_workgroup(KernelPtr kernel, Path path,
                                                   std::uint32_t most_elements);
/// One workgroup for each line set of a view, where lines are short or many. With
/// `Path::one_workgroup` it takes all that it is given.
std::unique_ptr<const Strategy> make_one_workgroup_lines(KernelPtr kernel, Path path,
                                                         const Tuning& tuning);
MadeStrategy make_stateless(KernelFactory& factory, const TileJob& job);
MadeStrategy make_large_stateless(KernelFactory& factory, const TileJob& job);
MadeStrategy make_single_pass(KernelFactory& factory, const TileJob& job);
MadeStrategy make_multi_pass(KernelFactory& factory, const TileJob& job);
/// For tiles so few that finding their totals costs no more than clearing their status would.
MadeStrategy make_short_multi_pass(KernelFactory& factory, const TileJob& job);

}  // namespace upsweep::internal
