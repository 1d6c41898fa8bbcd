#include "ops/scan/jobs.hpp"

#include <algorithm>

#include "interface/scan.h"

namespace upsweep::internal {
namespace {

Heads heads_of(Layout layout) {
    return layout == Layout::head_flags || layout == Layout::segments ? Heads::flags
           : layout == Layout::reset_list                             ? Heads::list
                                                                      : Heads::periodic;
}

TileJob common_job(const Tuning& tuning, const Element& element, const ScanOptions& options,
                   Views views) {
    TileJob job;
    job.element = element;
    job.parameters = element.parameters();
    job.parameters.set_own(
        ScanKindParameters{options.kind == Kind::exclusive && !element.custom.stores});
    job.parameters.reverse = options.reverse;
    job.parameters.in_place = options.in_place;
    // That of segments reaches the kernels in their marks.
    job.parameters.gpu_count = options.gpu_count && options.layout != Layout::segments;
    job.parameters.reproducible = options.reproducible;
    job.parameters.monotone = options.monotone;
    job.parameters.fan_in = job.parameters.keeps_order() ? ordered_fan_in : tuning.fan_in;
    job.shared_words = scan_words;
    const BindingUse input = {input_binding, Use::read, views, element.input.unit_bytes()};
    job.data_bindings = {
        {output_binding, Use::write, views, element.output.unit_bytes()},
        options.in_place ? sharing_slot(input, output_binding, Sharing::always) : input};
    if (element.custom.stores) {
        job.data_bindings = {input};
    }
    job.widest_bytes = std::max(element.input.bytes, element.output.bytes);
    job.carries = true;
    job.one_workgroup = tuning.for_words(element.words).one_workgroup;
    return job;
}

template <typename Change>
void change_shapes(TileTuning& tiles, Change change) {
    for (TileShapes* shapes : {&tiles.general, &tiles.single_pass, &tiles.stateless,
                               &tiles.few_in_place, &tiles.large_stateless}) {
        for (TileShape* shape : {&shapes->with_subgroups, &shapes->without_subgroups}) {
            if (!shape->empty()) {
                change(*shape);
            }
        }
    }
}

/// Fewer and longer vectors, which fill quads with a narrow output.
void lengthen_vectors(TileJob& job, const NarrowTuning& narrow) {
    const std::uint32_t factor = word_bytes / job.element.output.unit_bytes();
    if (!narrow.to_words.without_subgroups.empty()) {
        change_shapes(job.tuning, [factor](TileShape& shape) {
            shape = shape.with(Vectors{std::max(shape.vectors / factor, 1U)})
                        .with(VectorLength{shape.vector_length * factor});
        });
    }
}

const TileShapes& narrow_single_pass(const NarrowTuning& narrow, const Stored& output) {
    return output.bytes == 1   ? narrow.to_bytes
           : output.bytes == 2 ? narrow.to_halves
                               : narrow.to_words;
}

/// The order of a reproducible sum's additions is this shape's, for ever.
void fix_order(TileJob& job, const Tuning& tuning) {
    const TileShape shape = {Threads{128}, Vectors{16}, VectorLength{4},
                             tuning.reproducible_method};
    job.parameters.aligns_tiles = false;
    job.tuning = {no_subgroups(shape), no_subgroups(shape), tuning.reproducible_polling};
    job.one_workgroup = shape;
    job.one_workgroup.method = Method::reloaded;
    if (job.parameters.monotone) {
        job.tuning.general = no_subgroups(tuning.monotone_general).or_else(job.tuning.general);
    }
}

}  // namespace

TileJob contiguous_job(const Tuning& tuning, const Element& element, const ScanOptions& options) {
    TileJob job = common_job(tuning, element, options, Views::words_and_quads);
    job.pack = &kernels::scan;
    const std::uint32_t flag_bytes = options.byte_flags ? 1 : word_bytes;
    job.parameters.segmented = options.layout != Layout::flat;
    const bool by_offsets = options.layout == Layout::segments;
    job.parameters.set_own(HeadParameters{heads_of(options.layout),
                                          by_offsets ? 1 : flag_bytes * byte_bits, by_offsets});
    job.parameters.aligns_tiles = tuning.aligns_tiles && !element.custom.stores;
    job.small_ranges = {options.layout != Layout::tensor_axis && !by_offsets,
                        job.parameters.gpu_count, true};
    job.total_replaces_small_range = job.small_ranges.initial;
    const ElementTuning& row = tuning.for_words(element.words);
    job.tuning = options.layout == Layout::flat ? row.flat : row.segmented;
    if (element.custom.any() && element.words == 1) {
        job.tuning.single_pass = tuning.custom_single_pass.or_else(job.tuning.single_pass);
    }
    if (job.parameters.keeps_order()) {
        fix_order(job, tuning);
    }
    if (by_offsets) {
        job.data_bindings.push_back({heads_binding});
    }
    if (options.layout == Layout::head_flags) {
        job.data_bindings.push_back({heads_binding, Use::read, Views::words_and_quads, flag_bytes});
        job.widest_bytes = std::max(job.widest_bytes, flag_bytes);
    } else {
        lengthen_vectors(job, tuning.narrow);
    }
    if (options.layout == Layout::flat && !options.monotone && element.input.is_narrow() &&
        element.words == 1 && !element.custom.stores) {
        job.tuning.single_pass =
            narrow_single_pass(tuning.narrow, element.output).or_else(job.tuning.single_pass);
    }
    return job;
}

TileJob lines_job(const Tuning& tuning, const Element& element, const ScanOptions& options,
                  bool scattered) {
    const bool whole_view = options.layout == Layout::flat;
    scattered = (scattered && !element.fills_quads()) || whole_view;
    TileJob job =
        common_job(tuning, element, options, scattered ? Views::words : Views::words_and_quads);
    job.parameters.strided = true;
    job.parameters.scattered = scattered;
    job.parameters.whole_view = whole_view;
    job.small_ranges.initial = job.small_ranges.total = whole_view || options.line_carries;
    job.tuning = tuning.for_words(element.words).strided;
    if (options.monotone) {
        const TileShape& shape = job.tuning.general.without_subgroups;
        job.one_workgroup =
            shape.with(Threads{std::min(shape.threads, ordered_fan_in * ordered_fan_in)});
    }
    if (whole_view) {
        // Each element's address is worked out on its own.
        const auto shorten = [](TileShape& shape) { shape.vector_length = 1; };
        change_shapes(job.tuning, shorten);
        shorten(job.one_workgroup);
    } else if (!scattered) {
        lengthen_vectors(job, tuning.narrow);
    }
    return job;
}

}  // namespace upsweep::internal
