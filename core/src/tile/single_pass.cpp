#include <algorithm>

#include "tile/strategy.hpp"

namespace upsweep::internal {
namespace {

/// The single pass.
class SinglePass final : public Strategy {
public:
    SinglePass(KernelPtr kernel, std::uint32_t max_workgroups)
        : kernel_(std::move(kernel)), max_workgroups_(max_workgroups) {}

    [[nodiscard]] std::optional<Route> route(const Extent& extent) const override {
        const Grid grid(kernel_->parameters(), extent);
        const std::uint32_t tile_words = extent.lines * kernel_->parameters().status_words;
        PrepareConstants clearing;
        clearing.quads_per_tile = tile_words / quad_words;
        clearing.tile_length = grid.tile_length;
        clearing.misalignment = grid.misalignment;
        // No tile looks at the last one.
        const std::uint64_t words = std::uint64_t{grid.tiles - 1} * tile_words;
        return Route{Path::single_pass,
                     kernel_.get(),
                     grid,
                     std::min(grid.tiles * grid.line_sets, max_workgroups_),
                     {words, clearing, true}};
    }

    [[nodiscard]] std::uint64_t most_scratch_words(std::uint32_t elements) const override {
        const Parameters& kernel = kernel_->parameters();
        const std::uint64_t statuses = kernel.strided
                                           ? elements / shortest_tile(kernel)
                                           : std::max(most_tiles(kernel, elements), 1U) - 1;
        return statuses * kernel.status_words;
    }

private:
    KernelPtr kernel_;
    /// Only a kernel that loops over tickets has a limit.
    std::uint32_t max_workgroups_;
};

}  // namespace

MadeStrategy make_single_pass(KernelFactory& factory, const TileJob& job) {
    Parameters parameters = job.fitted(factory, job.tuning.single_pass, Pass::single_pass);
    const std::uint32_t max_workgroups = plan_look_back(factory, job.tuning.polling, parameters);
    const KernelPtr kernel = job.make(factory, parameters);
    return {std::make_unique<SinglePass>(kernel, max_workgroups), kernel};
}

}  // namespace upsweep::internal
