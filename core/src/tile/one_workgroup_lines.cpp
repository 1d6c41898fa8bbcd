#include <algorithm>

#include "tile/strategy.hpp"

namespace upsweep::internal {
namespace {

/// Up to this many tiles are quicker in one workgroup than with an extra dispatch.
constexpr std::uint32_t few_tiles = 2;
/// More would keep a workgroup too long, for watchdogs and for drivers that cap loops.
constexpr std::uint32_t most_turns = 256;
/// A tile takes more lines, and less of each, until its end wastes little.
constexpr std::uint32_t ample_turns = 16;
/// No column looks back here, so bands can be wider than on the other paths.
constexpr std::uint32_t min_threads_of_a_line = 2;

/// About half as wide, but it does not skip the usual width.
std::uint32_t narrower_band(std::uint32_t columns) {
    return columns > usual_band_columns ? std::max(divide_up(columns, 2U), usual_band_columns)
                                        : divide_up(columns, 2U);
}

class OneWorkgroupLines final : public Strategy {
public:
    OneWorkgroupLines(KernelPtr kernel, Path path, const Tuning& tuning)
        : kernel_(std::move(kernel)),
          path_(path),
          ample_line_sets_(tuning.ample_line_sets),
          narrowest_band_(tuning.narrowest_band) {}

    [[nodiscard]] std::optional<Route> route(const Extent& extent) const override {
        const Parameters& kernel = kernel_->parameters();
        Grid grid(kernel, extent);
        const bool others_split = extent.splits_sectors(grid.band_columns);
        if (others_split) {
            grid.set_bands(kernel, extent, 1, band_for(kernel, extent, min_threads_of_a_line));
        }
        while (!fills_device(grid, extent, others_split) && grid.tiles > 1 &&
               grid.band_columns > std::max(narrowest_band_, 1U)) {
            grid.set_bands(kernel, extent, 1, narrower_band(grid.band_columns));
        }
        while (takes_more_bands(grid, extent)) {
            grid.set_bands(kernel, extent, 2 * grid.bands, grid.band_columns);
        }
        const bool suits =
            grid.tiles <= (fills_device(grid, extent, others_split) ? most_turns : few_tiles);
        if (!suits && !extent.needs_one_workgroup && path_ != Path::one_workgroup) {
            return std::nullopt;
        }
        if (grid.tiles > 1 && !kernel.keeps_order()) {
            grid.even_out_tiles(extent);
        }
        return Route{path_, kernel_.get(), grid, grid.line_sets};
    }

    [[nodiscard]] std::uint64_t most_scratch_words(std::uint32_t /*elements*/) const override {
        return 0;
    }

private:
    /// Whether the line sets are enough to beat the other paths. Those lose more than this one
    /// where their bands split sectors, and win where only this one's do.
    [[nodiscard]] bool fills_device(const Grid& grid, const Extent& extent,
                                    bool others_split) const {
        if (others_split) {
            return grid.line_sets >= ample_line_sets_ - ample_line_sets_ / 3;
        }
        return grid.line_sets >= ample_line_sets_ && !extent.splits_sectors(grid.band_columns);
    }

    [[nodiscard]] bool takes_more_bands(const Grid& grid, const Extent& extent) const {
        const Parameters& kernel = kernel_->parameters();
        const std::uint32_t columns = grid.bands * grid.band_columns;
        if (grid.line_sets == 1 || columns >= widest_tile(kernel) || grid.column_threads == 1) {
            return false;
        }
        const std::uint32_t shorter =
            grid.tile_length / grid.column_threads * (grid.column_threads / 2);
        return extent.count <= shorter ||
               (grid.line_sets / 4 >= ample_line_sets_ && grid.tiles < ample_turns &&
                extent.count % grid.tile_length != 0 && 2 * columns <= widest_tile(kernel) &&
                kernel.threads / grid.bands > usual_band_columns);
    }

    KernelPtr kernel_;
    Path path_;
    std::uint32_t ample_line_sets_;
    std::uint32_t narrowest_band_;
};

}  // namespace

std::unique_ptr<const Strategy> make_one_workgroup_lines(KernelPtr kernel, Path path,
                                                         const Tuning& tuning) {
    return std::make_unique<OneWorkgroupLines>(std::move(kernel), path, tuning);
}

}  // namespace upsweep::internal
