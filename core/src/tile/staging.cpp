#include "tile/staging.hpp"

namespace upsweep::internal {
namespace {

bool compete_for_slot(const BuiltKernel& kernel, const Piece& piece) {
    int sharers = 0;
    for (const Binding binding : {initial_binding, count_binding, total_binding}) {
        sharers += kernel.shares_slot(binding) && is_given(piece.buffers[binding]) ? 1 : 0;
    }
    return sharers > 1;
}

}  // namespace

void Staging::provide_for(KernelFactory& factory, const BuiltKernel& kernel,
                          SmallRanges small_ranges, bool prepares) {
    const bool brings_in = (small_ranges.initial && kernel.shares_slot(initial_binding)) ||
                           kernel.shares_slot(count_binding);
    if (!preparer_ && (prepares || brings_in)) {
        preparer_.emplace(factory, small_ranges.count);
    }
    if (!copier_ && small_ranges.total && kernel.shares_slot(total_binding)) {
        copier_.emplace(factory, false);
    }
}

bool Staging::needs_scratch(const BuiltKernel& kernel, SmallRanges small_ranges) {
    const std::array shares = {small_ranges.initial && kernel.shares_slot(initial_binding),
                               kernel.shares_slot(count_binding),
                               small_ranges.total && kernel.shares_slot(total_binding)};
    return std::count(shares.begin(), shares.end(), true) > 1;
}

Buffers Staging::bring_in(CommandSink& sink, const BuiltKernel& kernel, const Piece& piece,
                          const ScratchUse& use) const {
    const Buffers& given = piece.buffers;
    Buffers bound = given;
    if (!use.words && !compete_for_slot(kernel, piece)) {
        bound[scratch_binding] = {};
        return bound;
    }
    bound[scratch_binding] =
        scratch_words(given[scratch_binding], 0, scratch_header + use.words.value_or(0));
    const auto passes_through = [&](Binding binding) {
        return is_given(given[binding]) &&
               (kernel.shares_slot(binding) ||
                (use.total_may_be_early && start_together(given[binding], given[total_binding])));
    };
    const bool stages_initial = !piece.takes_carry && passes_through(initial_binding);
    const bool stages_count = passes_through(count_binding);
    if (stages_initial) {
        bound[initial_binding] = piece.carry(0, given[initial_binding].size / word_bytes);
    }
    if (stages_count) {
        bound[count_binding] = staged_words(given[scratch_binding], staged_count, 1);
    }
    if (!piece.leaves_carry && kernel.shares_slot(total_binding)) {
        bound[total_binding] =
            piece.carry(piece.number + 1, given[total_binding].size / word_bytes);
    }
    if (preparer_ && (use.clearing || stages_initial || stages_count)) {
        PrepareConstants constants = use.clearing.value_or(PrepareConstants{});
        constants.count = piece.counted_through;
        preparer_->record(sink, bound[scratch_binding],
                          stages_initial ? given[initial_binding] : Range{}, given[count_binding],
                          constants);
    }
    return bound;
}

void Staging::take_out(CommandSink& sink, const Buffers& bound, const Piece& piece) const {
    if (copier_ && !start_together(bound[total_binding], piece.buffers[total_binding])) {
        copier_->record(sink, bound[total_binding], piece.buffers[total_binding], 1);
    }
}

}  // namespace upsweep::internal
