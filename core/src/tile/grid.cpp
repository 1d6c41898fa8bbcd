#include "tile/grid.hpp"

#include <algorithm>

#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// In a look-back, each of a column's threads polls one tile.
constexpr std::uint32_t min_column_threads = 8;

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

}  // namespace

std::uint32_t widest_tile(const Parameters& kernel) {
    // A column has at least as many threads as a thread has vectors.
    std::uint32_t column_threads = 1;
    while (column_threads < kernel.vectors) {
        column_threads *= 2;
    }
    return kernel.whole_view ? 1 : std::max(kernel.threads / column_threads, 1U);
}

std::uint32_t widest_band(const Parameters& kernel) {
    return std::min({widest_tile(kernel), kernel.threads / min_column_threads, max_band_columns});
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
    std::uint32_t bits = 0;
    while ((1U << bits) < std::min(extent.neighbours, widest_band(kernel))) {
        ++bits;
    }
    set_columns(kernel, extent, bits, bits);
}

void Grid::set_columns(const Parameters& kernel, const Extent& extent, std::uint32_t bits,
                       std::uint32_t tile_bits) {
    band_bits = bits;
    column_bits = tile_bits;
    group_columns = std::max(extent.neighbours, 1U << band_bits);
    tile_length = kernel.tile() >> column_bits;
    line_sets = divide_up(extent.lines / extent.neighbours * group_columns, 1U << column_bits);
    tiles = std::max(divide_up(misalignment + extent.count, tile_length), 1U);
}

}  // namespace upsweep::internal
