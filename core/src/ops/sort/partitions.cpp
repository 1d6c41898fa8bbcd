#include "ops/sort/partitions.hpp"

#include <algorithm>

#include "interface/sort_survey.h"
#include "kernel/ranges.hpp"
#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// Lines leave their last partition short, so the work is evened out by having more.
constexpr std::uint32_t finer_for_lines = 2;

/// There is a bit for the end too.
std::uint32_t head_words(std::uint32_t count) {
    return round_up(count / 32 + 1, quad_words);
}

}  // namespace

Partitions::Partitions(KernelFactory& factory, const SortJob& job, std::uint32_t tile,
                       std::uint32_t short_length)
    : lines_(job.lines),
      tile_(tile),
      short_length_(short_length),
      max_partitions_(max_looping_workgroups(factory)),
      max_workgroups_(factory.limits().max_workgroups) {
    if (lines_ == Lines::segments) {
        clearer_.emplace(factory, false);
        Parameters kernel;
        kernel.gpu_count = job.gpu_count;
        BindingUses bindings = {{scratch_binding, Use::write}, {list_binding}};
        if (job.gpu_count) {
            bindings.push_back({count_binding});
        }
        survey_ = factory.make("sort_survey", kernel, bindings);
    }
}

std::uint32_t Partitions::partition_length(std::uint32_t count) const {
    return round_up(divide_up(count, finer_for_lines * max_partitions_), tile_);
}

std::uint32_t Partitions::most(std::uint32_t count) const {
    if (lines_ == Lines::one) {
        return std::min(divide_up(count, tile_), max_partitions_);
    }
    return count / (short_length_ + 1) + std::min(count / tile_, finer_for_lines * max_partitions_);
}

std::uint32_t Partitions::scratch_words_for(std::uint32_t count) const {
    if (lines_ != Lines::segments) {
        return scratch_header;
    }
    return round_up(sort_heads + head_words(count) + most(count) * line_words, cache_line_words);
}

SortConstants Partitions::constants(const SortCall& call) const {
    SortConstants constants;
    constants.count = constants.kept = call.length;
    constants.tile_length = tile_;
    constants.partitions = most(call.count);
    if (lines_ == Lines::rows) {
        constants.partitions_in_row = divide_up(call.length, partition_length(call.count));
        constants.partitions = call.rows() * constants.partitions_in_row;
    } else if (lines_ == Lines::segments) {
        constants.first_line = sort_heads + head_words(call.count);
    }
    return constants;
}

std::uint32_t Partitions::workgroups(const SortConstants& constants) const {
    // Usually few of the partitions that segments could have exist.
    return std::min(constants.partitions,
                    lines_ == Lines::segments ? max_partitions_ : max_workgroups_);
}

Range Partitions::survey(CommandSink& sink, const SortCall& call) const {
    if (!clearer_) {
        return {};
    }
    SurveyConstants constants;
    constants.count = call.count;
    constants.segments = call.segments;
    constants.short_length = short_length_;
    constants.partition_length = partition_length(call.count);
    constants.partitions = most(call.count);
    constants.first_line = sort_heads + head_words(call.count);

    Buffers buffers;
    buffers[scratch_binding] = scratch_words(call.scratch, 0, scratch_words_for(call.count));
    buffers[list_binding] = call.offsets;
    buffers[count_binding] = call.gpu_count;
    PrepareConstants clearing;
    clearing.fixed_quads = (constants.first_line - scratch_header) / quad_words;
    clearer_->record(sink, buffers[scratch_binding], {}, {}, clearing);
    const std::uint32_t workgroups = divide_up(call.segments + 1, survey_->parameters().threads);
    survey_->dispatch(sink, buffers, constants, std::min(workgroups, max_partitions_));
    return scratch_words(call.scratch, sort_heads, head_words(call.count));
}

}  // namespace upsweep::internal
