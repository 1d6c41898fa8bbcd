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
};

/// How a kernel's tiles cover an extent.
struct Grid {
    /// A tile is one band, as wide as the neighbours.
    Grid(const Parameters& kernel, const Extent& extent);

    /// Gives a tile 2^`tile_bits` columns, in bands of 2^`bits`.
    void set_columns(const Parameters& kernel, const Extent& extent, std::uint32_t bits,
                     std::uint32_t tile_bits);

    std::uint32_t misalignment = 0;
    std::uint32_t band_bits = 0;
    std::uint32_t column_bits = 0;
    /// The columns of a group of neighbours. A group that is narrower than a band has one to
    /// itself.
    std::uint32_t group_columns = 1;
    std::uint32_t tile_length = 0;
    /// A line set has one line for each column of a tile.
    std::uint32_t line_sets = 0;
    /// In each line set.
    std::uint32_t tiles = 0;
};

/// Neighbouring threads of a band this wide share a cache line.
inline constexpr std::uint32_t max_band_columns = 32;

/// The most columns of a tile, and of a band.
std::uint32_t widest_tile(const Parameters& kernel);
std::uint32_t widest_band(const Parameters& kernel);
/// The length of a tile that is one widest band.
std::uint32_t shortest_tile(const Parameters& kernel);
/// The most tiles of one line of contiguous elements, wherever they lie.
std::uint32_t most_tiles(const Parameters& kernel, std::uint32_t count);

}  // namespace upsweep::internal
