#include "ops/reduce/line_kernel.hpp"

#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// On a device with few bindings, the output and the indices take turns at one.
RoleUses line_roles_of(const ReduceJob& job, ResultFor unit, bool strided) {
    RoleUses roles = {{output_role, Use::write, Views::words, job.element.output.item_bytes()},
                      {input_role, Use::read, strided ? Views::words : Views::words_and_quads,
                       job.element.input.item_bytes()}};
    if (unit == ResultFor::segment) {
        roles.push_back({segment_offsets_role});
    } else if (!job.gives_indices) {
        roles.push_back({initial_role});
        roles.push_back(joined({total_role}, output_role, Joins::always));
    }
    add_end_roles(roles, {false, job.gpu_count});
    if (job.gives_indices) {
        roles.push_back(joined({chosen_indices_role, Use::write}, output_role));
    }
    roles.push_back({scratch_role, Use::write});
    return roles;
}

Parameters line_parameters_of(const KernelFactory& factory, const ReduceJob& job, ResultFor unit,
                              bool strided) {
    const Element& element = job.element;
    Parameters parameters = element.parameters();
    parameters.result_for = unit;
    parameters.strided = strided;
    parameters.gives_indices = job.gives_indices;
    parameters.gpu_count = job.gpu_count;
    parameters.entry_words =
        element.words + (job.gives_indices ? 1 : 0) + (unit == ResultFor::segment ? 1 : 0);
    const ElementTuning& tuning = factory.tuning().for_words(element.words);
    const TileShape shape =
        strided ? tuning.column_reduction : for_input_of(element, tuning.row_reduction);
    return fit_tile(factory.limits(), parameters, no_subgroups(shape), crew_words, element.words);
}

}  // namespace

LineKernel::LineKernel(KernelFactory& factory, const ReduceJob& job, ResultFor unit, bool strided)
    : ample_workgroups_(factory.tuning().ample_line_workgroups),
      max_workgroups_(
          std::min(factory.tuning().max_line_workgroups, factory.limits().max_workgroups)),
      kernel_(factory.make("reduce_lines", job.element,
                           line_parameters_of(factory, job, unit, strided),
                           line_roles_of(job, unit, strided))) {
    staging_.provide_for(factory, *kernel_, {false, job.gpu_count}, false);
}

Crews LineKernel::crews_for(std::uint64_t wanted, std::uint32_t columns) const {
    const std::uint32_t most = threads() / columns;
    const auto size = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(wanted, 1, most));
    return {most / (most / size), columns};
}

std::uint64_t LineKernel::scratch_size(std::uint64_t entries) const {
    return entries == 0 ? 0 : scratch_bytes_for(scratch_header + entries * entry_words());
}

void LineKernel::record(CommandSink& sink, const LineWork& work) const {
    ScratchUse use;
    if (work.entries != 0) {
        use.words = std::uint64_t{work.entries} * entry_words();
    }
    const Buffers bound = staging_.bring_in(sink, *kernel_, work.piece, use);
    std::uint32_t duties = (is_given(bound[output_role]) ? stores_output : 0) |
                           (is_given(bound[chosen_indices_role]) ? stores_indices : 0);
    if (kernel_->has_joined(chosen_indices_role) && (duties & stores_output) != 0) {
        record_turn(sink, work, bound, stores_output);
        duties = stores_indices;
    }
    record_turn(sink, work, bound, duties);
}

void LineKernel::record_turn(CommandSink& sink, const LineWork& work, Buffers bound,
                             std::uint32_t duties) const {
    if ((duties & stores_output) == 0) {
        bound[output_role] = {};
    }
    if ((duties & stores_indices) == 0) {
        bound[chosen_indices_role] = {};
    }
    ReduceLinesConstants constants = work.constants;
    constants.duties |= duties;
    if (bound.replaces(output_role, initial_role) && (constants.duties & starts_from_range) != 0) {
        constants.duties |= starts_from_output;
    }
    dispatch(sink, bound, constants, work.elements);
    if (constants.chunks > 1) {
        constants.duties |= takes_partials;
        dispatch(sink, bound, constants, work.partials);
    }
}

void LineKernel::dispatch(CommandSink& sink, const Buffers& bound, ReduceLinesConstants constants,
                          const LinePass& pass) const {
    constants.crews = pass.crews.size | pass.crews.columns << crew_columns_shift;
    const std::uint32_t tasks = pass.whole_tasks + divide_up(pass.parts, in_workgroup(pass.crews));
    const std::uint32_t turns = divide_up(tasks, max_workgroups_);
    if (kernel_->parameters().result_for == ResultFor::segment) {
        constants.inner_lines = turns;
    }
    kernel_->dispatch(sink, bound, constants, divide_up(tasks, turns));
}

void start_from_value(ReduceLinesConstants& constants, const Initial& initial) {
    if (const Value* value = std::get_if<Value>(&initial)) {
        std::copy_n(value->data(), value->bytes() / word_bytes,
                    constants.initial_and_radices.data());
        constants.duties |= starts_from_constants;
    }
}

}  // namespace upsweep::internal
