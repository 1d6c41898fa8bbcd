#pragma once

#include <memory>
#include <optional>

#include "tile/fitting.hpp"
#include "tile/staging.hpp"
#include "upsweep/internal/explain.hpp"

/// A strategy is one path's kernels, and its answer to how a piece would take that path.
namespace upsweep::internal {

/// What an operation wants of its tile kernels, on whichever path.
struct TileJob {
    /// In shaders/catalog.cmake.
    const char* module = "";
    Element element = {};
    /// All but the shape and the path.
    Parameters parameters = {};
    SharedWords shared_words = nullptr;
    /// The operation's data, with the output first. The scratch and the ends are added.
    RoleUses data_roles = {};
    /// Words of the widest element among them.
    std::uint32_t widest_words = 1;
    /// Pieces may hand each other carries.
    bool carries = false;
    GivenEnds ends = {};
    /// The total may replace one of those.
    bool total_replaces_an_end = false;
    TileTuning tuning = {};
    TileShape one_workgroup = {};

    [[nodiscard]] Parameters fitted(const KernelFactory& factory, const TileShapes& wanted,
                                    Pass pass) const;
    KernelPtr make(KernelFactory& factory, const Parameters& fitted_parameters) const;
};

/// What one piece covers.
struct Extent {
    /// Elements in each column.
    std::uint32_t count = 0;
    std::uint32_t columns = 1;
    /// What the tiles are aligned to.
    Range output = {};
    std::uint32_t output_words = 1;
};

/// How a kernel's tiles cover an extent.
struct Grid {
    Grid(const Parameters& kernel, const Extent& extent);

    std::uint32_t lead = 0;
    std::uint32_t column_bits = 0;
    std::uint32_t tile_length = 0;
    std::uint32_t chains = 0;
    /// In each chain.
    std::uint32_t tiles = 0;
};

/// The most columns of a tile, and the length that it then has.
std::uint32_t widest_tile(const Parameters& kernel);
std::uint32_t shortest_tile(const Parameters& kernel);
/// The most tiles of a chain of contiguous elements, wherever they lie.
std::uint32_t most_tiles(const Parameters& kernel, std::uint32_t count);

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

/// A path's strategy, and the kernel that it can lend to a single workgroup, if any.
struct MadeStrategy {
    std::unique_ptr<const Strategy> strategy;
    KernelPtr first_kernel;
};

/// One workgroup for each chain. It takes up to `most_elements` of a contiguous extent and one tile
/// of a strided one, or with `Path::one_workgroup` all that it is given.
std::unique_ptr<const Strategy> make_serial(KernelPtr kernel, Path path,
                                            std::uint32_t most_elements);
MadeStrategy make_exchange(KernelFactory& factory, const TileJob& job);
MadeStrategy make_look_back(KernelFactory& factory, const TileJob& job);
MadeStrategy make_partitions(KernelFactory& factory, const TileJob& job);

}  // namespace upsweep::internal
