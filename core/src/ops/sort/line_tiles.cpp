#include "ops/sort/line_tiles.hpp"

#include <algorithm>

#include "interface/sort_survey.h"
#include "kernel/ranges.hpp"
#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// There is a bit for the end too.
std::uint32_t head_words(std::uint32_t count) {
    return round_up(count / 32 + 1, quad_words);
}

std::uint32_t first_medium(std::uint32_t count) {
    return sort_heads + head_words(count);
}

}  // namespace

LineTiles::LineTiles(KernelFactory& factory, const SortJob& job, std::uint32_t segment_tile,
                     ShortLengths short_lengths, std::uint32_t histogram_words)
    : lines_(job.lines),
      segment_tile_(segment_tile),
      short_lengths_(short_lengths),
      histogram_words_(histogram_words),
      max_workgroups_(max_looping_workgroups(factory)) {
    if (lines_ == Lines::segments) {
        clearer_.emplace(factory, false);
        Parameters kernel;
        kernel.gpu_count = job.gpu_count;
        BindingUses bindings = {{scratch_binding, Use::write}, {list_binding}};
        if (job.gpu_count) {
            bindings.push_back({count_binding});
        }
        survey_ = factory.make(kernels::sort_survey, kernel, bindings);
    }
}

std::uint32_t LineTiles::most_lines(std::uint32_t count) const {
    return lines_ == Lines::one ? 1 : count / (short_lengths_.any + 1);
}

std::uint32_t LineTiles::most(std::uint32_t count, std::uint32_t tile) const {
    return lines_ == Lines::one ? divide_up(count, tile) : most_lines(count) + count / tile;
}

std::uint32_t LineTiles::most_medium_lines(std::uint32_t count) const {
    return short_lengths_.any == short_lengths_.merged ? 0 : count / (short_lengths_.merged + 1);
}

std::uint32_t LineTiles::first_line(std::uint32_t count) const {
    return first_medium(count) + medium_header + most_medium_lines(count) * medium_entry_words;
}

std::uint32_t LineTiles::first_histogram(std::uint32_t count) const {
    if (lines_ != Lines::segments) {
        return sort_heads;
    }
    return round_up(first_line(count) + most(count, segment_tile_) * line_words, cache_line_words);
}

std::uint32_t LineTiles::most_leading_words(std::uint32_t count) const {
    return first_histogram(count) + most_lines(count) * histogram_words_;
}

SortConstants LineTiles::constants(const SortCall& call, std::uint32_t tile) const {
    SortConstants constants;
    constants.count = constants.kept = call.length;
    constants.rows = call.rows();
    constants.tile_length = tile;
    constants.tiles = lines_ == Lines::segments ? most(call.count, tile)
                                                : call.rows() * divide_up(call.length, tile);
    constants.first_line = first_line(call.count);
    constants.first_histogram = first_histogram(call.count);
    constants.first_counts = lines_ == Lines::segments
                                 ? most_leading_words(call.count)
                                 : constants.first_histogram + call.rows() * histogram_words_;
    return constants;
}

LineTiles::Survey LineTiles::survey(CommandSink& sink, const SortCall& call) const {
    if (!clearer_) {
        return {};
    }
    SurveyConstants constants;
    constants.count = call.count;
    constants.segments = call.segments;
    constants.merged_length = short_lengths_.merged;
    constants.lower_medium_length = short_lengths_.lower_medium;
    constants.short_length = short_lengths_.any;
    constants.tile_length = segment_tile_;
    constants.medium_lines = most_medium_lines(call.count);
    constants.tiles = most(call.count, segment_tile_);
    constants.long_lines = most_lines(call.count);
    constants.histogram_words = histogram_words_;
    constants.first_histogram = first_histogram(call.count);
    constants.first_medium = first_medium(call.count);
    constants.first_line = first_line(call.count);

    Buffers buffers;
    buffers[scratch_binding] = scratch_words(call.scratch, 0, most_leading_words(call.count));
    buffers[list_binding] = call.offsets;
    buffers[count_binding] = call.gpu_count;
    PrepareConstants clearing;
    clearing.fixed_quads = (constants.first_medium + medium_header - scratch_header) / quad_words;
    clearer_->record(sink, buffers[scratch_binding], {}, {}, clearing);
    const std::uint32_t workgroups = divide_up(call.segments + 1, survey_->parameters().threads);
    survey_->dispatch(sink, buffers, constants, std::min(workgroups, max_workgroups_));

    Survey found = {scratch_words(call.scratch, sort_heads, head_words(call.count)), {}};
    if (constants.medium_lines != 0) {
        found.medium_lines = scratch_words(
            call.scratch, constants.first_medium,
            medium_header + std::uint64_t{constants.medium_lines} * medium_entry_words);
    }
    return found;
}

}  // namespace upsweep::internal
