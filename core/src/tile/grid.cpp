#include "tile/grid.hpp"

#include <algorithm>
#include <numeric>

#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// In a look-back, each of a column's threads polls one tile. It has fewer than usual only in a
/// band that is wide to keep sectors whole.
constexpr std::uint32_t usual_column_threads = 8;
constexpr std::uint32_t min_column_threads = 4;
/// The two ends of a band this wide are a small part of it.
constexpr std::uint32_t max_band_columns = 128;
constexpr std::uint32_t sector_bytes = 32;

/// A misalignment is less than this.
std::uint32_t misalignment_limit(const Parameters& kernel) {
    if (kernel.keeps_order()) {
        return kernel.vector_length;
    }
    // Only the threads' first vectors may lie before the first element.
    return std::min(
        (kernel.tile_algorithm >= TileAlgorithm::shuffles ? kernel.lanes : kernel.threads) *
            kernel.vector_length,
        cache_line_words * word_bytes * byte_bits / kernel.output_bits);
}

std::uint32_t next_power_of_two(std::uint32_t least) {
    std::uint32_t power = 1;
    while (power < least) {
        power *= 2;
    }
    return power;
}

std::uint32_t most_columns(const Parameters& kernel, std::uint32_t least_threads) {
    return kernel.whole_view ? 1 : std::min(kernel.threads / least_threads, max_band_columns);
}

}  // namespace

bool Extent::splits_sectors(std::uint32_t band_columns) const {
    return band_columns < neighbours &&
           std::gcd(neighbours, band_columns) * output_element.bytes % sector_bytes != 0;
}

std::uint32_t widest_tile(const Parameters& kernel) {
    return kernel.whole_view ? 1 : std::max(kernel.threads / next_power_of_two(kernel.vectors), 1U);
}

std::uint32_t widest_band(const Parameters& kernel) {
    return most_columns(kernel, min_column_threads);
}

std::uint32_t band_for(const Parameters& kernel, const Extent& extent,
                       std::uint32_t least_threads) {
    const std::uint32_t neighbours = extent.neighbours;
    const std::uint32_t usual =
        std::min(most_columns(kernel, usual_column_threads), usual_band_columns);
    if (kernel.keeps_order()) {
        // Its additions nest in powers of two.
        return next_power_of_two(std::min({neighbours, usual, widest_tile(kernel)}));
    }
    if (neighbours % usual == 0 ||
        (neighbours > widest_band(kernel) && !extent.splits_sectors(usual))) {
        return usual;
    }
    // All the neighbours, or an even share. Where there is none, the band is as wide as its height
    // allows, and runs on into the next group.
    const std::uint32_t most = most_columns(kernel, least_threads);
    const std::uint32_t share = divide_up(neighbours, divide_up(neighbours, most));
    return neighbours % share == 0 ? share : most_columns(kernel, kernel.threads / share);
}

std::uint32_t shortest_tile(const Parameters& kernel) {
    return kernel.tile() / widest_band(kernel);
}

std::uint32_t most_tiles(const Parameters& kernel, std::uint32_t count) {
    return divide_up(count + (kernel.aligns_tiles ? misalignment_limit(kernel) - 1 : 0),
                     kernel.tile());
}

Grid::Grid(const Parameters& kernel, const Extent& extent)
    : misalignment(misalignment_of(kernel, extent.output, extent.output_element,
                                   misalignment_limit(kernel))) {
    set_bands(kernel, extent, 1, band_for(kernel, extent, min_column_threads));
}

void Grid::set_bands(const Parameters& kernel, const Extent& extent, std::uint32_t count,
                     std::uint32_t columns) {
    bands = count;
    band_columns = columns;
    column_threads = kernel.threads / (count * columns);
    tile_length = column_threads * kernel.vectors * kernel.vector_length;
    // Only an ordered sum has bands wider than a group. It counts one for each, since the number of
    // line sets decides its tiles, and they its order.
    line_sets = divide_up(extent.lines / extent.neighbours * std::max(extent.neighbours, columns),
                          count * columns);
    tiles = std::max(divide_up(misalignment + extent.count, tile_length), 1U);
}

void Grid::even_out_tiles(const Extent& extent) {
    const std::uint32_t own_elements = tile_length / column_threads;
    column_threads = divide_up(misalignment + extent.count, tiles * own_elements);
    tile_length = column_threads * own_elements;
}

}  // namespace upsweep::internal
