#include <algorithm>
#include <vector>

#include "tile/strategy.hpp"

namespace upsweep::internal {
namespace {

/// Keeps the entries under 1% of a million words.
constexpr std::uint32_t tile_limit = 256;
/// The exchange grows with the square of the tiles, so past this many, larger ones are faster.
constexpr std::uint32_t few_tiles = 64;

/// Tiles that do not run at once make the exchange quadratic. A Tegra X1 has two multiprocessors.
std::uint32_t resident_workgroups(const DeviceProfile& profile) {
    return 2 * (profile.multiprocessors != 0 ? profile.multiprocessors : 2);
}

/// The stateless path.
class Exchange final : public Strategy {
public:
    Exchange(KernelFactory& factory, const TileJob& job)
        : max_tiles_(std::min({resident_workgroups(factory.profile()),
                               factory.limits().max_workgroups, tile_limit})) {
        add_kernel(factory, job, job.tuning.partitioned);
        for (const TileShapes& shapes : job.tuning.larger_stateless) {
            if (!shapes.without_subgroups.empty()) {
                add_kernel(factory, job, shapes);
            }
        }
    }

    [[nodiscard]] const KernelPtr& smallest() const { return kernels_.front(); }

    [[nodiscard]] std::optional<Route> route(const Extent& extent) const override {
        for (const KernelPtr& kernel : kernels_) {
            const Parameters& parameters = kernel->parameters();
            const Grid grid(parameters, extent);
            // Each thread polls one earlier tile, and no tile looks at the last.
            const std::uint32_t most =
                kernel == kernels_.back() ? parameters.threads + 1 : few_tiles;
            if (grid.tiles <= std::min({most, parameters.threads + 1, max_tiles_})) {
                const std::uint64_t words = std::uint64_t{grid.tiles - 1} * parameters.entry_words;
                return Route{Path::stateless, kernel.get(), grid, grid.tiles, {words, {}, true}};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::uint64_t most_scratch_words(std::uint32_t elements) const override {
        std::uint32_t tiles = 0;
        for (const KernelPtr& kernel : kernels_) {
            tiles = std::max(tiles, most_tiles(kernel->parameters(), elements));
        }
        return std::uint64_t{std::min(tiles, max_tiles_)} * smallest()->parameters().entry_words;
    }

private:
    void add_kernel(KernelFactory& factory, const TileJob& job, const TileShapes& shapes) {
        kernels_.push_back(job.make(factory, job.fitted(factory, shapes, Pass::exchange)));
    }

    std::uint32_t max_tiles_;
    /// Of ever larger tiles.
    std::vector<KernelPtr> kernels_;
};

}  // namespace

MadeStrategy make_exchange(KernelFactory& factory, const TileJob& job) {
    auto exchange = std::make_unique<Exchange>(factory, job);
    KernelPtr smallest = exchange->smallest();
    return {std::move(exchange), std::move(smallest)};
}

}  // namespace upsweep::internal
