#include "tile/planner.hpp"

#include <algorithm>

namespace upsweep::internal {
namespace {

/// Keeps a workgroup's dispatch short, for watchdogs and for drivers that cap loops.
constexpr std::uint32_t one_workgroup_count = 65536;

}  // namespace

TilePlanner::TilePlanner(KernelFactory& factory, const TileJob& job, const PathChoice& choice)
    : reason_(choice.reason),
      large_path_(choice.path),
      capacity_(elements_in_binding(factory.limits(), job.widest_bytes)),
      line_set_capacity_(capacity_) {
    // A larger path's kernel that can serve one workgroup too, which saves compiling one.
    KernelPtr reusable;
    TileShapes one_workgroup_shapes = job.tuning.general;
    if (choice.path == Path::one_workgroup) {
        line_set_capacity_ = std::min(capacity_, one_workgroup_count);
        one_workgroup_shapes = no_subgroups(job.one_workgroup);
    } else if constexpr (UPSWEEP_HAS_PATHS) {
        reusable = add_large_paths(factory, job, choice);
        if (choice.path == Path::single_pass && job.element.words > 1 && !job.parameters.strided) {
            // That kernel compiles in a third of the time.
            one_workgroup_shapes = no_subgroups(job.one_workgroup);
        }
    }
    if (job.parameters.strided && job.small_ranges.total) {
        // Its kernels with a scratch have no slots for the caller's initial values and totals.
        reusable = nullptr;
    }
    add_one_workgroup(factory, job,
                      reusable ? reusable
                               : job.make(factory, job.fitted(factory, one_workgroup_shapes,
                                                              Pass::one_workgroup)));
}

void TilePlanner::add_one_workgroup(KernelFactory& factory, const TileJob& job, KernelPtr kernel) {
    const Parameters& parameters = kernel->parameters();
    const bool takes_all = large_path_ == Path::one_workgroup;
    const std::uint32_t short_count =
        std::max(one_tile_count(parameters), parameters.strided ? 0 : min_one_tile_count);
    const std::uint32_t most = takes_all ? line_set_capacity_ : std::min(short_count, capacity_);
    scratchless_count_ = most;
    const Path path = takes_all ? Path::one_workgroup : Path::one_tile;
    if constexpr (UPSWEEP_HAS_PATHS) {
        if (Staging::needs_scratch(*kernel, job.small_ranges)) {
            scratchless_count_.reset();
        }
        staging_.provide_for(factory, *kernel, job.small_ranges, false);
        if (parameters.strided) {
            strategies_.insert(strategies_.begin(),
                               make_one_workgroup_lines(std::move(kernel), path, factory.tuning()));
            return;
        }
    }
    strategies_.insert(strategies_.begin(), make_one_workgroup(std::move(kernel), path, most));
}

Route TilePlanner::route(const Extent& extent) const {
    // The last strategy takes every extent.
    for (auto strategy = strategies_.begin();; ++strategy) {
        if (const std::optional<Route> route = (*strategy)->route(extent)) {
            return *route;
        }
    }
}

std::uint64_t TilePlanner::scratch_size(std::uint64_t count) const {
    if (scratchless_count_ && count <= *scratchless_count_) {
        return 0;
    }
    const auto elements = static_cast<std::uint32_t>(std::min<std::uint64_t>(count, capacity_));
    std::uint64_t words = 0;
    for (const auto& strategy : strategies_) {
        words = std::max(words, strategy->most_scratch_words(elements));
    }
    return scratch_bytes_for(scratch_header + words);
}

Explanation TilePlanner::explain(std::uint64_t count) const {
    const Route taken = route({piece_count(count, line_set_capacity_)});
    const char* reason = reason_;
    if (taken.path == Path::one_tile) {
        reason = "one workgroup takes the whole input";
    } else if (taken.path == Path::stateless) {
        reason = "all tiles run at once, so they need no dispatch that clears their state";
    } else if (taken.path != large_path_) {
        reason = "so few tiles are quicker in two passes";
    }
    const Parameters& kernel = taken.kernel->parameters();
    return {taken.path, kernel.tile(), kernel.threads, kernel.subgroups(), reason};
}

}  // namespace upsweep::internal
