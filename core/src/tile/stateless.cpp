#include <algorithm>

#include "tile/strategy.hpp"

namespace upsweep::internal {
namespace {

/// Keeps the scratch under 1% of a million words.
constexpr std::uint32_t tile_limit = 256;

/// The stateless path.
class Stateless final : public Strategy {
public:
    Stateless(KernelPtr kernel, std::uint32_t max_tiles)
        : kernel_(std::move(kernel)), max_tiles_(max_tiles) {}

    [[nodiscard]] std::optional<Route> route(const Extent& extent) const override {
        const Grid grid(kernel_->parameters(), extent);
        if (grid.tiles > max_tiles_) {
            return std::nullopt;
        }
        const std::uint64_t words = std::uint64_t{grid.tiles} * kernel_->parameters().status_words;
        return Route{Path::stateless, kernel_.get(), grid, grid.tiles, {words, {}, true}};
    }

    [[nodiscard]] std::uint64_t most_scratch_words(std::uint32_t elements) const override {
        const Parameters& kernel = kernel_->parameters();
        return std::uint64_t{std::min(most_tiles(kernel, elements), max_tiles_)} *
               kernel.status_words;
    }

private:
    KernelPtr kernel_;
    std::uint32_t max_tiles_;
};

MadeStrategy make_for(KernelFactory& factory, const TileJob& job, const TileShapes& shapes,
                      std::uint32_t wanted_tiles) {
    const Parameters parameters = job.fitted(factory, shapes, Pass::stateless);
    const KernelPtr kernel = job.make(factory, parameters);
    // Each thread polls one tile.
    const std::uint32_t max_tiles =
        std::min({wanted_tiles, resident_workgroups(factory), tile_limit, parameters.threads});
    return {std::make_unique<Stateless>(kernel, max_tiles), kernel};
}

}  // namespace

MadeStrategy make_stateless(KernelFactory& factory, const TileJob& job) {
    // The host's functions may take so many registers that a multiprocessor runs only one tile.
    const bool has_one_each = job.element.custom.any() || !job.tuning.large_stateless.empty();
    return make_for(factory, job, job.tuning.stateless.or_else(job.tuning.general),
                    has_one_each ? multiprocessors(factory) : tile_limit);
}

MadeStrategy make_large_stateless(KernelFactory& factory, const TileJob& job) {
    return make_for(factory, job, job.tuning.large_stateless, tile_limit);
}

}  // namespace upsweep::internal
