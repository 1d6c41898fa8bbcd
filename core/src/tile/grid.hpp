#pragma once

#include "kernel/element.hpp"

namespace upsweep::internal {

/// What one piece covers.
struct Extent {
    /// Elements in each line.
    std::uint32_t count = 0;
    /// What the tiles are aligned to.
    Range output = {};
    Stored output_element = {};
    std::uint32_t lines = 1;
    /// The lines come in groups of this many, which lie side by side.
    std::uint32_t neighbours = 1;
    /// Each line must be scanned whole by one workgroup.
    bool needs_one_workgroup = false;

    /// Whether bands of this many columns each write a part of the same cache sectors, which is
    /// slow.
    [[nodiscard]] bool splits_sectors(std::uint32_t band_columns) const;
};

/// How a kernel's tiles cover an extent.
struct Grid {
    /// A tile is one band.
    Grid(const Parameters& kernel, const Extent& extent);

    /// Gives a tile `count` bands of `columns` each.
    void set_bands(const Parameters& kernel, const Extent& extent, std::uint32_t count,
                   std::uint32_t columns);
    /// Gives columns the fewest threads with which lines take no more tiles. A partial tile is
    /// slow.
    void even_out_tiles(const Extent& extent);

    std::uint32_t misalignment = 0;
    std::uint32_t bands = 1;
    std::uint32_t band_columns = 1;
    /// The threads that are left over idle.
    std::uint32_t column_threads = 0;
    std::uint32_t tile_length = 0;
    /// A line set has one line for each column of a tile.
    std::uint32_t line_sets = 0;
    /// In each line set.
    std::uint32_t tiles = 0;
};

/// Neighbouring threads of a band this wide share a cache line.
inline constexpr std::uint32_t usual_band_columns = 32;

/// A tile with this many columns takes no more bands.
std::uint32_t widest_tile(const Parameters& kernel);
/// The most columns of a band whose tiles pass their prefixes through the scratch.
std::uint32_t widest_band(const Parameters& kernel);
/// The columns of a band for these lines, each of which has at least `least_threads`.
std::uint32_t band_for(const Parameters& kernel, const Extent& extent, std::uint32_t least_threads);
/// The length of a tile that is one widest band.
std::uint32_t shortest_tile(const Parameters& kernel);
/// The most tiles of one line of contiguous elements, wherever they lie.
std::uint32_t most_tiles(const Parameters& kernel, std::uint32_t count);

}  // namespace upsweep::internal
