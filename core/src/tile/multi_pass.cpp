#include <algorithm>

#include "tile/strategy.hpp"

namespace upsweep::internal {
namespace {

/// The multi-pass path.
class MultiPass final : public Strategy {
public:
    MultiPass(KernelPtr totals, KernelPtr kernel, std::uint32_t max_workgroups,
              std::uint32_t max_tiles)
        : totals_(std::move(totals)),
          kernel_(std::move(kernel)),
          max_workgroups_(max_workgroups),
          max_tiles_(max_tiles) {}

    [[nodiscard]] std::optional<Route> route(const Extent& extent) const override {
        const Parameters& kernel = kernel_->parameters();
        const Grid grid(kernel, extent);
        if (grid.tiles > max_tiles_) {
            return std::nullopt;
        }
        const std::uint32_t most = std::max(max_workgroups_ / grid.line_sets, 1U);
        const std::uint32_t partitions = divide_up(grid.tiles, divide_up(grid.tiles, most));
        Route route{Path::multi_pass, kernel_.get(), grid, partitions * grid.line_sets};
        if (partitions > 1) {
            const std::uint64_t statuses =
                kernel.keeps_order() ? grid.tiles : partitions * extent.lines;
            route.scratch = {statuses * kernel.status_words, {}, true};
            route.first_pass = totals_.get();
        }
        return route;
    }

    [[nodiscard]] std::uint64_t most_scratch_words(std::uint32_t elements) const override {
        const Parameters& kernel = kernel_->parameters();
        std::uint64_t statuses = std::min(most_tiles(kernel, elements), max_tiles_);
        if (kernel.strided) {
            statuses = std::min(2 * (elements / shortest_tile(kernel)),
                                max_workgroups_ * widest_band(kernel));
        } else if (!kernel.keeps_order()) {
            statuses = std::min<std::uint64_t>(statuses, max_workgroups_);
        }
        return statuses * kernel.status_words;
    }

private:
    KernelPtr totals_;
    KernelPtr kernel_;
    std::uint32_t max_workgroups_;
    std::uint32_t max_tiles_;
};

MadeStrategy make(KernelFactory& factory, const TileJob& job, const TileShapes& shapes,
                  std::uint32_t max_tiles) {
    Parameters parameters = job.fitted(factory, shapes, Pass::multi_pass_scan);
    const KernelPtr kernel = job.make(factory, parameters);
    parameters.pass = Pass::multi_pass_reduce;
    parameters.tile_algorithm = TileAlgorithm::none;
    return {
        std::make_unique<MultiPass>(
            job.make(factory, parameters), kernel,
            std::min(factory.tuning().max_partitions, factory.limits().max_workgroups), max_tiles),
        kernel};
}

}  // namespace

MadeStrategy make_multi_pass(KernelFactory& factory, const TileJob& job) {
    return make(factory, job, job.tuning.general, UINT32_MAX);
}

MadeStrategy make_short_multi_pass(KernelFactory& factory, const TileJob& job) {
    return make(factory, job, job.tuning.few_in_place.or_else(job.tuning.general),
                resident_workgroups(factory));
}

}  // namespace upsweep::internal
