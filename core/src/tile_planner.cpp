#include "tile_planner.hpp"

#include "tile_fitting.hpp"

/// What a `TilePlanner` decides. tile_recording.cpp has what it records.
namespace upsweep::internal {
namespace {

/// A usual batch of occlusion counters, which is one dispatch on every device.
constexpr std::uint32_t min_one_tile_count = 2048;
/// A reproducible sum's block.
constexpr std::uint32_t piece_granule = 8192;
constexpr std::uint32_t max_columns = 32;
constexpr std::uint32_t min_slices = 8;
/// Entries that share a 32-byte cache sector slow each other down.
constexpr std::uint32_t sector_words = 8;

std::uint32_t widest_tile(const TileShape& shape) {
    return std::min(max_columns, shape.threads / min_slices);
}

std::uint32_t shortest_tile(const TileShape& shape) {
    return shape.elements() / widest_tile(shape);
}

}  // namespace

TilePlanner::TilePlanner(KernelFactory& factory, const TilePlannerOptions& options)
    : options_(options),
      binder_(factory.capabilities()),
      large_count_reason_(factory.reason_for(options.algorithm)),
      max_workgroups_(factory.capabilities().max_workgroups),
      max_partitions_(factory.max_partitions()) {
    const Element& element = options.element;
    const Tuning& tuning = factory.tuning();
    const char* kernel = options.job == TileJob::compact ? "compact" : "scan";
    const std::uint32_t staged_words = options.job == TileJob::compact ? 1 : 0;
    const std::uint32_t widest_words =
        std::max(options.job == TileJob::reduce ? element.input_words : element.words,
                 options.specialization.payload_words);
    capacity_ = binder_.capacity(std::uint64_t{widest_words} * word_bytes);

    Specialization common = options.specialization;
    common.entry_words =
        round_up(2 * (element.words + 1), is_strided() ? quad_words : sector_words);

    partitioned_ = common;
    partitioned_.polling = options.tuning.polling;
    partitioned_.features = (common.features & ~feature::in_place) | feature::several_tiles;
    fit_tile(partitioned_, options.tuning.partitioned, factory, element.words, staged_words);
    if (options.job != TileJob::reduce) {
        partitioned_kernel_ = factory.tile_kernel(kernel, element, partitioned_);
    }
    if (options.algorithm != Algorithm::single_pass) {
        reduce_kernel_ = factory.tile_kernel("reduce", element, partitioned_);
    }

    if (factory.uses_single_pass(options.algorithm)) {
        single_pass_ = common;
        fit_tile(single_pass_, options.tuning.single_pass, factory, element.words, staged_words);
        single_pass_.polling = options.tuning.polling;
        single_pass_.polling.window =
            std::min(single_pass_.polling.window, single_pass_.shape.threads);
        const LookBackGrid grid = plan_look_back_grid(factory, single_pass_.shape.elements(),
                                                      capacity_, options.gpu_count || is_strided());
        single_pass_.features |= grid.features;
        max_look_back_workgroups_ = grid.max_workgroups;
        capacity_ = grid.capacity;
        single_pass_kernel_ = factory.tile_kernel(kernel, element, single_pass_);
    }

    one_tile_count_ =
        std::min(std::max(partitioned_.shape.elements(), min_one_tile_count), capacity_);
    if (options.algorithm == Algorithm::automatic && single_pass_kernel_) {
        single_pass_count_ = tuning.single_pass_words / element.words;
        const bool may_reread = !is_strided() && !common.has(feature::reproducible);
        stateless_count_ = may_reread ? tuning.stateless_words / element.words : 0;
    }
    if (single_pass_kernel_ || common.layout < KernelLayout::last_axis) {
        preparer_.emplace(factory);
    }
    if (options.uses_extra) {
        copier_.emplace(factory);
    }
    options_.element.shaders = {};
}

bool TilePlanner::is_strided() const {
    return options_.specialization.layout == KernelLayout::strided_axis;
}

std::uint64_t TilePlanner::piece_end(std::uint64_t first, std::uint64_t count) const {
    if (count - first <= capacity_) {
        return count;
    }
    return first +
           (capacity_ < piece_granule ? capacity_ : capacity_ / piece_granule * piece_granule);
}

bool TilePlanner::covers_inner(std::uint32_t inner) const {
    return divide_up(inner, widest_tile(partitioned_.shape)) <= max_workgroups_;
}

TilePlanner::Route TilePlanner::tile_route(Path path, const TileShape& shape, std::uint32_t count,
                                           std::uint32_t inner) {
    Route route{path};
    while ((1U << route.log2_columns) < std::min(inner, widest_tile(shape))) {
        ++route.log2_columns;
    }
    route.tile_length = shape.elements() >> route.log2_columns;
    route.chains = divide_up(inner, 1U << route.log2_columns);
    route.tiles = std::max(divide_up(count, route.tile_length), 1U);
    return route;
}

TilePlanner::Route TilePlanner::choose_route(std::uint32_t count, std::uint32_t inner,
                                             bool in_place) const {
    Route route = tile_route(Path::one_tile, partitioned_.shape, count, inner);
    route.workgroups = route.chains;
    if (route.tiles == 1 || (!is_strided() && count <= one_tile_count_)) {
        return route;
    }
    // Each thread polls one earlier tile.
    const std::uint32_t most_tiles = std::min(partitioned_.shape.threads, max_partitions_);
    if (count <= stateless_count_ && !in_place && route.tiles <= most_tiles) {
        route.path = Path::stateless;
        route.workgroups = route.tiles;
        route.entries = route.tiles - 1;
        return route;
    }
    if (single_pass_kernel_ && count * inner >= single_pass_count_) {
        route = tile_route(Path::single_pass, single_pass_.shape, count, inner);
        route.workgroups = std::min(route.tiles * route.chains, max_look_back_workgroups_);
        // No tile looks at the last one.
        route.entries = (route.tiles - 1) * inner;
        return route;
    }
    const std::uint32_t tiles_each =
        divide_up(route.tiles, std::max(max_partitions_ / route.chains, 1U));
    const std::uint32_t partitions = divide_up(route.tiles, tiles_each);
    if (partitions > 1) {
        route.path = Path::multi_pass;
        route.workgroups = partitions * route.chains;
        route.entries = partitioned_.has(feature::reproducible) ? route.tiles : partitions * inner;
    }
    return route;
}

/// Covers every route of every count, and of every shape, up to `count` elements.
std::uint32_t TilePlanner::most_entries(std::uint32_t count) const {
    std::uint32_t entries = 0;
    if (reduce_kernel_) {
        const TileShape& shape = partitioned_.shape;
        if (is_strided()) {
            entries =
                std::min(2 * (count / shortest_tile(shape)), max_partitions_ * widest_tile(shape));
        } else {
            entries = divide_up(count, shape.elements());
            entries = partitioned_.has(feature::reproducible) ? entries
                                                              : std::min(entries, max_partitions_);
        }
    }
    if (single_pass_kernel_) {
        const TileShape& shape = single_pass_.shape;
        entries =
            std::max(entries, count / (is_strided() ? shortest_tile(shape) : shape.elements()));
    }
    return entries;
}

std::uint64_t TilePlanner::scratch_size(std::uint64_t count) const {
    const bool is_one_tile =
        count <= (is_strided() ? shortest_tile(partitioned_.shape) : one_tile_count_);
    if (is_one_tile && !options_.gpu_count && !options_.uses_extra) {
        return 0;
    }
    const auto piece = static_cast<std::uint32_t>(std::min<std::uint64_t>(count, capacity_));
    return scratch_slack + state_bytes(most_entries(piece));
}

std::uint64_t TilePlanner::state_bytes(std::uint32_t entries) const {
    return (scratch_word::header + std::uint64_t{entries} * partitioned_.entry_words) * word_bytes;
}

Explanation TilePlanner::explain(std::uint64_t count) const {
    const auto piece = static_cast<std::uint32_t>(piece_end(0, count));
    const Path path = choose_route(piece, 1, options_.specialization.has(feature::in_place)).path;
    const Specialization& kernel = path == Path::single_pass ? single_pass_ : partitioned_;
    const char* reason = large_count_reason_;
    if (path == Path::one_tile) {
        reason = "one workgroup takes the whole input";
    } else if (path == Path::stateless) {
        reason = "all tiles run at once, so they need no dispatch that clears their state";
    } else if (path == Path::multi_pass && single_pass_kernel_) {
        reason = "the input fits the cache, so a second read costs less than a look-back";
    }
    return {path, kernel.shape.elements(), kernel.shape.threads, kernel.lanes != 0, reason};
}

const char* name_of(Path path) {
    constexpr std::array<const char*, 4> names = {"one tile", "stateless", "single pass",
                                                  "multi-pass"};
    return names[static_cast<std::size_t>(path)];
}

}  // namespace upsweep::internal
