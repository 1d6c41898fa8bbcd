#pragma once

#include <algorithm>

#include "upsweep/internal/tuning.hpp"

namespace upsweep::internal {

/// One shape for every path.
constexpr TileTuning plain_tiles(TileShapes shapes) {
    return {shapes, shapes, {Window{32}, MaxPolls{16}}};
}

/// One shape for every layout.
constexpr ElementTuning plain_elements(TileShapes shapes, Vectors loads_in_walk) {
    const TileShape& shape = shapes.without_subgroups;
    ElementTuning row;
    row.flat = row.segmented = plain_tiles(shapes);
    row.strided = plain_tiles(no_subgroups(shape));
    row.one_workgroup = shape;
    row.one_workgroup.method = Method::reloaded;
    row.column_walk = {Threads{shape.threads}, loads_in_walk, VectorLength{1}, Method::held};
    row.reduction = shape;
    row.row_reduction = shape.with(Vectors{std::min(shape.vectors, row.column_walk.vectors)});
    row.column_reduction = row.column_walk;
    return row;
}

/// All rows start from this one. Its kernels are short, and need few registers.
constexpr Tuning base_row() {
    Tuning row;
    row.family = "unknown";
    row.evidence = Evidence::compiled;
    row.for_invocations = 128;
    row.for_shared_bytes = 16 << 10;
    row.reason = "the single pass is not known to be faster on this device";
    row.fan_in = 8;
    row.max_partitions = row.max_looping_workgroups = row.max_reduction_workgroups = 512;
    row.walked_lines = 16384;
    row.ample_line_sets = 64;
    row.ample_line_workgroups = 512;
    row.max_line_workgroups = 4096;

    constexpr Method reloaded = Method::reloaded;
    row.one_word =
        plain_elements(either({Threads{128}, Vectors{4}, VectorLength{4}, reloaded}), Vectors{4});
    row.two_words =
        plain_elements(either({Threads{128}, Vectors{4}, VectorLength{2}, reloaded}), Vectors{4});
    row.four_words =
        plain_elements(either({Threads{128}, Vectors{2}, VectorLength{2}, reloaded}), Vectors{2});
    row.six_words =
        plain_elements(either({Threads{64}, Vectors{4}, VectorLength{1}, reloaded}), Vectors{1});
    row.sixteen_words =
        plain_elements(either({Threads{32}, Vectors{4}, VectorLength{1}, reloaded}), Vectors{1});
    row.reproducible_polling = {Window{32}, MaxPolls{16}};

    row.one_workgroup_compaction = {Threads{128}, Vectors{4}, VectorLength{4}, reloaded};
    row.compaction = plain_tiles(
        {{Threads{128}, Vectors{8}, VectorLength{1}, Method::held}, row.one_workgroup_compaction});
    row.histogram = {Threads{128}, Vectors{2}, VectorLength{4}, Method::held};
    row.histogram_words = 2048;
    row.histogram_workgroups = 512;
    row.sort_keys = {either({Threads{128}, Vectors{16}, VectorLength{1}, Method::held}),
                     {Window{2}, MaxPolls{64}}};
    row.sort_pairs = row.sort_keys;
    row.sort_wide = {either({Threads{128}, Vectors{8}, VectorLength{1}, Method::held}),
                     row.sort_keys.polling};
    row.sort_count = {Threads{128}, Vectors{4}, VectorLength{1}, Method::held};
    row.sort_merge = {Threads{128}, Vectors{5}, VectorLength{1}, reloaded};
    row.top_k_select = {Threads{128}, Vectors{16}, VectorLength{1}, Method::held};
    return row;
}

/// Flat scans, reductions and compactions of one word then have four loads in flight.
constexpr void hold_flat_tiles(Tuning& row, Threads threads) {
    const TileShape quads = {threads, Vectors{4}, VectorLength{4}, Method::held};
    const TileShape words = {threads, Vectors{16}, VectorLength{1}, Method::held};
    const bool has_subgroups = !row.compaction.general.with_subgroups.empty();
    row.one_word.flat = plain_tiles(has_subgroups ? either(quads) : no_subgroups(quads));
    row.one_word.reduction = quads;
    row.compaction = plain_tiles({has_subgroups ? words : TileShape{}, quads});
}

constexpr Tuning unknown_row() {
    Tuning row = base_row();
    hold_flat_tiles(row, Threads{128});
    row.max_partitions = 1024;
    return row;
}

/// With four polls, Smith, Levien and Owens (2025) found it 1.33 to 1.46 times as fast on GPUs by
/// AMD, Intel and Apple.
constexpr void take_single_pass_where_measured(Tuning& row) {
    row.single_pass_use = SinglePassUse::where_measured;
    row.reason = "published measurements show the single pass to be faster on such GPUs";
    for (TileTuning* tiles : {&row.one_word.flat, &row.compaction}) {
        tiles->polling.max_polls = 4;
    }
}

/// The base row without its shapes for subgroups.
constexpr Tuning row_without_subgroups() {
    Tuning row = base_row();
    for (ElementTuning* elements :
         {&row.one_word, &row.two_words, &row.four_words, &row.six_words, &row.sixteen_words}) {
        elements->flat = elements->segmented = elements->strided;
    }
    row.compaction = plain_tiles(no_subgroups(row.one_workgroup_compaction));
    for (SortTuning* sort : {&row.sort_keys, &row.sort_pairs, &row.sort_wide}) {
        sort->scatter.with_subgroups = {};
    }
    return row;
}

}  // namespace upsweep::internal
