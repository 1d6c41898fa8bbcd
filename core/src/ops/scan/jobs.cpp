#include "ops/scan/jobs.hpp"

#include "interface/scan.h"

namespace upsweep::internal {
namespace {

Heads heads_of(Layout layout) {
    switch (layout) {
        case Layout::head_flags:
            return Heads::flags;
        case Layout::reset_list:
            return Heads::list;
        case Layout::tensor_axis:
            return Heads::periodic;
        case Layout::flat:
        case Layout::segments:
            break;
    }
    return Heads::none;
}

TileJob common_job(const Tuning& tuning, const Element& element, const ScanOptions& options) {
    TileJob job;
    job.module = "scan";
    job.element = element;
    job.parameters = scan_parameters(element, options);
    job.parameters.fan_in = tuning.fan_in;
    job.shared_words = scan_words;
    job.data_roles = {{output_role, Views::words_and_quads, options.in_place},
                      {input_role, Views::words_and_quads, options.in_place}};
    job.widest_words = element.words;
    job.one_workgroup = tuning.for_words(element.words).one_workgroup;
    return job;
}

/// The order of a reproducible sum's additions is this shape's, for ever.
void fix_order(TileJob& job, const Tuning& tuning) {
    const TileShape shape = {Threads{128}, Runs{16}, RunLength{4}, tuning.reproducible_method};
    job.parameters.fan_in = 16;
    job.parameters.shifts = false;
    job.tuning = {no_subgroups(shape), no_subgroups(shape), tuning.reproducible_polling};
    job.one_workgroup = shape;
    job.one_workgroup.method = Method::reloaded;
}

}  // namespace

Parameters scan_parameters(const Element& element, const ScanOptions& options) {
    Parameters parameters = element.parameters();
    parameters.heads = heads_of(options.layout);
    parameters.exclusive = options.kind == Kind::exclusive;
    parameters.reverse = options.reverse;
    parameters.in_place = options.in_place;
    parameters.gpu_count = options.gpu_count;
    parameters.reproducible = options.reproducible;
    return parameters;
}

TileJob contiguous_job(const Tuning& tuning, const Element& element, const ScanOptions& options) {
    TileJob job = common_job(tuning, element, options);
    job.parameters.shifts = tuning.shifts_tiles;
    if (options.layout == Layout::head_flags) {
        job.data_roles.push_back({heads_role, Views::words_and_quads});
    }
    job.carries = true;
    job.ends = {options.layout != Layout::tensor_axis, options.gpu_count};
    job.total_replaces_an_end = job.ends.initial;
    const ElementTuning& row = tuning.for_words(element.words);
    job.tuning = options.layout == Layout::flat ? row.flat : row.segmented;
    if (options.reproducible) {
        fix_order(job, tuning);
    }
    return job;
}

TileJob strided_job(const Tuning& tuning, const Element& element, const ScanOptions& options) {
    TileJob job = common_job(tuning, element, options);
    job.parameters.strided = true;
    for (RoleUse& use : job.data_roles) {
        use.views = Views::words;
    }
    job.carries = options.algorithm == Algorithm::one_workgroup;
    job.tuning = tuning.for_words(element.words).strided;
    return job;
}

}  // namespace upsweep::internal
