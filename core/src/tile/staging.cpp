#include "tile/staging.hpp"

namespace upsweep::internal {
namespace {

bool shares_a_binding(const BuiltKernel& kernel, const Piece& piece) {
    int joined = 0;
    for (const Role role : {initial_role, count_role, total_role}) {
        joined += kernel.has_joined(role) && is_given(piece.buffers[role]) ? 1 : 0;
    }
    return joined > 1;
}

}  // namespace

void add_end_roles(RoleUses& roles, GivenEnds ends, Joins when) {
    for (const auto& [end, wanted] : {std::pair{RoleUse{initial_role}, ends.initial},
                                      std::pair{RoleUse{count_role}, ends.count},
                                      std::pair{RoleUse{total_role, Use::write}, ends.total}}) {
        if (wanted) {
            roles.push_back(joined(end, scratch_role, when));
        }
    }
}

void Staging::provide_for(KernelFactory& factory, const BuiltKernel& kernel, GivenEnds ends,
                          bool prepares) {
    const bool brings_in =
        (ends.initial && kernel.has_joined(initial_role)) || kernel.has_joined(count_role);
    if (!preparer_ && (prepares || brings_in)) {
        preparer_.emplace(factory, ends.count);
    }
    if (!copier_ && ends.total && kernel.has_joined(total_role)) {
        copier_.emplace(factory, false);
    }
}

bool Staging::needs_scratch(const BuiltKernel& kernel, GivenEnds ends) {
    const std::array joined = {ends.initial && kernel.has_joined(initial_role),
                               kernel.has_joined(count_role),
                               ends.total && kernel.has_joined(total_role)};
    return std::count(joined.begin(), joined.end(), true) > 1;
}

Buffers Staging::bring_in(CommandSink& sink, const BuiltKernel& kernel, const Piece& piece,
                          const ScratchUse& use) const {
    const Buffers& given = piece.buffers;
    Buffers bound = given;
    if (!use.words && !shares_a_binding(kernel, piece)) {
        bound[scratch_role] = {};
        return bound;
    }
    bound[scratch_role] =
        scratch_words(given[scratch_role], 0, scratch_header + use.words.value_or(0));
    const auto passes_through = [&](Role role) {
        return is_given(given[role]) &&
               (kernel.has_joined(role) ||
                (use.total_may_be_early && start_together(given[role], given[total_role])));
    };
    const bool stages_initial = !piece.takes_carry && passes_through(initial_role);
    const bool stages_count = passes_through(count_role);
    if (stages_initial) {
        bound[initial_role] = piece.carry(0, given[initial_role].size / word_bytes);
    }
    if (stages_count) {
        bound[count_role] = staged_words(given[scratch_role], staged_count, 1);
    }
    if (!piece.leaves_carry && kernel.has_joined(total_role)) {
        bound[total_role] = piece.carry(piece.number + 1, given[total_role].size / word_bytes);
    }
    if (preparer_ && (use.clearing || stages_initial || stages_count)) {
        PrepareConstants constants = use.clearing.value_or(PrepareConstants{});
        constants.count = piece.counted_through;
        preparer_->record(sink, bound[scratch_role], stages_initial ? given[initial_role] : Range{},
                          given[count_role], constants);
    }
    return bound;
}

void Staging::take_out(CommandSink& sink, const Buffers& bound, const Piece& piece) const {
    if (copier_ && !start_together(bound[total_role], piece.buffers[total_role])) {
        copier_->record(sink, bound[total_role], piece.buffers[total_role], 1);
    }
}

}  // namespace upsweep::internal
