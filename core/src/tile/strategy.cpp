#include "tile/strategy.hpp"

#include <algorithm>

namespace upsweep::internal {
namespace {

constexpr std::uint32_t max_columns = 32;
constexpr std::uint32_t min_team = 8;
/// Entries that share a 32-byte cache sector slow each other down.
constexpr std::uint32_t sector_words = 8;

std::uint32_t entry_alignment(const Parameters& kernel) {
    if (kernel.pass == Pass::exchange) {
        // All tiles write to each other's entries.
        return cache_line_words;
    }
    return kernel.strided ? quad_words : sector_words;
}

}  // namespace

Parameters TileJob::fitted(const KernelFactory& factory, const TileShapes& wanted,
                           Pass pass) const {
    Parameters kernel = fit_tile(factory.limits(), parameters, wanted, shared_words, element.words);
    kernel.pass = pass;
    kernel.shifts = kernel.shifts && pass != Pass::serial;
    // Only a look-back reads tiles that another workgroup may be overwriting.
    kernel.in_place = kernel.in_place && pass == Pass::look_back;
    kernel.several_tiles = pass == Pass::serial || pass == Pass::partitions;
    kernel.entry_words = round_up(2 * (element.words + 1), entry_alignment(kernel));
    kernel.patience = tuning.polling.patience;
    return kernel;
}

KernelPtr TileJob::make(KernelFactory& factory, const Parameters& fitted_parameters) const {
    RoleUses roles = data_roles;
    if (fitted_parameters.pass != Pass::serial) {
        roles.push_back({scratch_role, Views::words_and_quads, true});
    }
    add_end_roles(roles, carries || ends.initial, ends.count, !parameters.strided || carries);
    return factory.make(module, element, fitted_parameters, roles);
}

std::uint32_t widest_tile(const Parameters& kernel) {
    // A team is no smaller than its strips are long.
    std::uint32_t team = min_team;
    while (team < kernel.runs) {
        team *= 2;
    }
    return std::clamp(kernel.threads / team, 1U, max_columns);
}

std::uint32_t shortest_tile(const Parameters& kernel) {
    return kernel.tile() / widest_tile(kernel);
}

std::uint32_t most_tiles(const Parameters& kernel, std::uint32_t count) {
    return divide_up(count + (kernel.shifts ? cache_line_words - 1 : 0), kernel.tile());
}

Grid::Grid(const Parameters& kernel, const Extent& extent) {
    // Only the threads' first runs may lie before the first element.
    const std::uint32_t neighbours = kernel.shuffles ? kernel.lanes : kernel.threads;
    lead = lead_for(kernel, extent.output, extent.output_words, neighbours * kernel.run_length);
    while ((1U << column_bits) < std::min(extent.columns, widest_tile(kernel))) {
        ++column_bits;
    }
    tile_length = kernel.tile() >> column_bits;
    chains = divide_up(extent.columns, 1U << column_bits);
    tiles = std::max(divide_up(lead + extent.count, tile_length), 1U);
}

}  // namespace upsweep::internal
