#include "tile/planner.hpp"

namespace upsweep::internal {

KernelPtr TilePlanner::add(MadeStrategy made, KernelFactory& factory, const TileJob& job,
                           bool clears) {
    strategies_.push_back(std::move(made.strategy));
    // The scan of a view copies its initial values and totals itself.
    const SmallRanges staged = job.parameters.strided ? SmallRanges{} : job.small_ranges;
    staging_.provide_for(factory, *made.main_kernel, staged,
                         clears || job.total_replaces_small_range);
    return made.main_kernel;
}

KernelPtr TilePlanner::add_large_paths(KernelFactory& factory, const TileJob& job,
                                       const PathChoice& choice) {
    if (choice.path == Path::multi_pass) {
        return add(make_multi_pass(factory, job), factory, job, /*clears=*/false);
    }
    KernelPtr reusable;
    // The stateless path may read any input again, so it is never in place.
    const bool takes_few_tiles = choice.allows_stateless && !job.parameters.strided;
    if (takes_few_tiles && job.parameters.in_place) {
        reusable = add(make_short_multi_pass(factory, job), factory, job, /*clears=*/false);
    } else if (takes_few_tiles) {
        reusable = add(make_stateless(factory, job), factory, job, /*clears=*/false);
        reusable =
            one_tile_count(reusable->parameters()) >= min_one_tile_count ? reusable : nullptr;
        if (!job.tuning.large_stateless.empty()) {
            add(make_large_stateless(factory, job), factory, job, /*clears=*/false);
        }
    }
    add(make_single_pass(factory, job), factory, job, /*clears=*/true);
    return reusable;
}

}  // namespace upsweep::internal
