#include "tile/staging.hpp"

namespace upsweep::internal {
namespace {

bool shares_a_binding(const BuiltKernel& kernel, const Piece& piece) {
    int joined = 0;
    for (const Binding role : {initial_binding, count_binding, total_binding}) {
        joined += kernel.has_joined(role) && is_given(piece.buffers[role]) ? 1 : 0;
    }
    return joined > 1;
}

}  // namespace

void add_end_roles(BindingUses& roles, GivenEnds ends, Joins when) {
    for (const auto& [end, wanted] :
         {std::pair{BindingUse{initial_binding}, ends.initial},
          std::pair{BindingUse{count_binding}, ends.count},
          std::pair{BindingUse{total_binding, Use::write}, ends.total}}) {
        if (wanted) {
            roles.push_back(joined(end, scratch_binding, when));
        }
    }
}

void Staging::provide_for(KernelFactory& factory, const BuiltKernel& kernel, GivenEnds ends,
                          bool prepares) {
    const bool brings_in =
        (ends.initial && kernel.has_joined(initial_binding)) || kernel.has_joined(count_binding);
    if (!preparer_ && (prepares || brings_in)) {
        preparer_.emplace(factory, ends.count);
    }
    if (!copier_ && ends.total && kernel.has_joined(total_binding)) {
        copier_.emplace(factory, false);
    }
}

bool Staging::needs_scratch(const BuiltKernel& kernel, GivenEnds ends) {
    const std::array joined = {ends.initial && kernel.has_joined(initial_binding),
                               kernel.has_joined(count_binding),
                               ends.total && kernel.has_joined(total_binding)};
    return std::count(joined.begin(), joined.end(), true) > 1;
}

Buffers Staging::bring_in(CommandSink& sink, const BuiltKernel& kernel, const Piece& piece,
                          const ScratchUse& use) const {
    const Buffers& given = piece.buffers;
    Buffers bound = given;
    if (!use.words && !shares_a_binding(kernel, piece)) {
        bound[scratch_binding] = {};
        return bound;
    }
    bound[scratch_binding] =
        scratch_words(given[scratch_binding], 0, scratch_header + use.words.value_or(0));
    const auto passes_through = [&](Binding role) {
        return is_given(given[role]) &&
               (kernel.has_joined(role) ||
                (use.total_may_be_early && start_together(given[role], given[total_binding])));
    };
    const bool stages_initial = !piece.takes_carry && passes_through(initial_binding);
    const bool stages_count = passes_through(count_binding);
    if (stages_initial) {
        bound[initial_binding] = piece.carry(0, given[initial_binding].size / word_bytes);
    }
    if (stages_count) {
        bound[count_binding] = staged_words(given[scratch_binding], staged_count, 1);
    }
    if (!piece.leaves_carry && kernel.has_joined(total_binding)) {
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
