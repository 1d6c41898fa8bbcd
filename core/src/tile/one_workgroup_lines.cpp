#include "tile/strategy.hpp"

namespace upsweep::internal {
namespace {

/// Up to this many tiles are quicker in one workgroup than with an extra dispatch.
constexpr std::uint32_t few_tiles = 2;
/// More would keep a workgroup too long, for watchdogs and for drivers that cap loops.
constexpr std::uint32_t most_turns = 256;
/// A tile takes more lines, and less of each, until its end wastes little.
constexpr std::uint32_t ample_turns = 16;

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
        while (grid.line_sets < ample_line_sets_ && grid.tiles > 1 &&
               (1U << grid.band_bits) > narrowest_band_) {
            grid.set_columns(kernel, extent, grid.band_bits - 1, grid.band_bits - 1);
        }
        while (takes_more_bands(grid, extent)) {
            grid.set_columns(kernel, extent, grid.band_bits, grid.column_bits + 1);
        }
        const bool suits =
            grid.tiles <= (grid.line_sets >= enough_line_sets(extent) ? most_turns : few_tiles);
        if (!suits && !extent.needs_one_workgroup && path_ != Path::one_workgroup) {
            return std::nullopt;
        }
        return Route{path_, kernel_.get(), grid, grid.line_sets};
    }

    [[nodiscard]] std::uint64_t most_scratch_words(std::uint32_t /*elements*/) const override {
        return 0;
    }

private:
    /// The single pass loses more than this path where neighbouring bands share cache lines.
    [[nodiscard]] std::uint32_t enough_line_sets(const Extent& extent) const {
        const bool share_lines = extent.neighbours > max_band_columns && extent.neighbours % 8 != 0;
        return share_lines ? ample_line_sets_ - ample_line_sets_ / 3 : ample_line_sets_;
    }

    [[nodiscard]] bool takes_more_bands(const Grid& grid, const Extent& extent) const {
        const Parameters& kernel = kernel_->parameters();
        if (grid.line_sets == 1 || (2U << grid.column_bits) > widest_tile(kernel)) {
            return false;
        }
        const std::uint32_t band_threads = kernel.threads >> (grid.column_bits - grid.band_bits);
        return extent.count <= grid.tile_length / 2 ||
               (grid.line_sets / 4 >= ample_line_sets_ && grid.tiles < ample_turns &&
                extent.count % grid.tile_length != 0 && band_threads > max_band_columns);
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
