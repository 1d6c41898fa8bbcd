#include "ops/reduce/line_kernel.hpp"

#include "ops/reduce/gathering.hpp"
#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// On a device with few slots, the output and the indices take turns at one.
BindingUses line_bindings_of(const ReduceJob& job, ResultFor unit, bool strided) {
    BindingUses bindings = {
        {output_binding, Use::write, Views::words, job.element.output.unit_bytes()},
        {input_binding, Use::read, strided ? Views::words : Views::words_and_quads,
         job.element.input.unit_bytes()}};
    if (unit == ResultFor::segment) {
        bindings.push_back({segment_offsets_binding});
    } else if (!job.gives_indices) {
        bindings.push_back({initial_binding});
        bindings.push_back(sharing_slot({total_binding}, output_binding, Sharing::always));
    }
    add_small_ranges(bindings, {false, job.gpu_count});
    if (job.gives_indices) {
        bindings.push_back(sharing_slot({chosen_indices_binding, Use::write}, output_binding));
    }
    bindings.push_back({scratch_binding, Use::write});
    return bindings;
}

Parameters line_parameters_of(const KernelFactory& factory, const ReduceJob& job, ResultFor unit,
                              bool strided, bool gathers) {
    const Element& element = job.element;
    Parameters parameters = element.parameters();
    parameters.strided = strided;
    parameters.gpu_count = job.gpu_count;
    const std::uint32_t stored_words =
        element.words + (job.gives_indices ? 1 : 0) + (unit == ResultFor::segment ? 1 : 0);
    const std::uint32_t partial_words =
        std::max(stored_words, gathers ? published_words(element.words) : 0);
    parameters.set_own(ReduceLinesParameters{unit, job.gives_indices, partial_words, gathers});
    const ElementTuning& tuning = factory.tuning().for_words(element.words);
    // Few workgroups take gathered rows, as in a flat reduction, so each needs as many loads.
    const TileShape& of_rows =
        gathers && unit == ResultFor::line ? tuning.reduction : tuning.row_reduction;
    const TileShape shape = strided ? tuning.column_reduction : for_input_of(element, of_rows);
    return fit_tile(factory.limits(), parameters, no_subgroups(shape), line_reduction_words,
                    element.words);
}

}  // namespace

LineKernel::LineKernel(KernelFactory& factory, const ReduceJob& job, ResultFor unit, bool strided,
                       bool gathers)
    : ample_workgroups_(factory.tuning().ample_line_workgroups),
      max_workgroups_(
          std::min(factory.tuning().max_line_workgroups, factory.limits().max_workgroups)),
      kernel_(factory.make(kernels::reduce_lines, job.element,
                           line_parameters_of(factory, job, unit, strided, gathers),
                           line_bindings_of(job, unit, strided))) {
    staging_.provide_for(factory, *kernel_, {false, job.gpu_count}, false);
    if (gathers) {
        gathered_batches_ = gathered_batches(factory);
        gathered_workgroups_ =
            std::min(gathered_workgroups(factory, kernel_->parameters()), max_workgroups_);
    }
}

bool LineKernel::can_gather(std::uint64_t length, std::uint32_t chunks) const {
    // An index travels in the spare bits of a published value.
    constexpr std::uint64_t longest_line = 1 << 25;
    const std::uint64_t shares = std::min({chunks, gathered_workgroups_, threads()});
    const std::uint64_t most = shares * gathered_batches_ * threads() * batch();
    // Each chunk needs a workgroup. If tasks take turns, a dispatch still has half of the most.
    return chunks > 1 && chunks <= max_workgroups_ / 2 && length <= std::min(most, longest_line);
}

GroupShape LineKernel::groups_for(std::uint64_t wanted, std::uint32_t columns) const {
    const std::uint32_t most = threads() / columns;
    const auto size = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(wanted, 1, most));
    return {most / (most / size), columns};
}

std::uint64_t LineKernel::scratch_size(std::uint64_t partial_cells) const {
    return partial_cells == 0 ? 0
                              : scratch_bytes_for(scratch_header + partial_cells * partial_words());
}

void LineKernel::record(CommandSink& sink, const LineWork& work) const {
    ScratchUse use;
    if (work.partial_cells != 0) {
        use.words = std::uint64_t{work.partial_cells} * partial_words();
    }
    const Buffers bound = staging_.bring_in(sink, *kernel_, work.piece, use);
    std::uint32_t duties = (is_given(bound[output_binding]) ? stores_output : 0) |
                           (is_given(bound[chosen_indices_binding]) ? stores_indices : 0);
    if (kernel_->shares_slot(chosen_indices_binding) && (duties & stores_output) != 0) {
        record_turn(sink, work, bound, stores_output);
        duties = stores_indices;
    }
    record_turn(sink, work, bound, duties);
}

void LineKernel::record_turn(CommandSink& sink, const LineWork& work, Buffers bound,
                             std::uint32_t duties) const {
    if ((duties & stores_output) == 0) {
        bound[output_binding] = {};
    }
    if ((duties & stores_indices) == 0) {
        bound[chosen_indices_binding] = {};
    }
    ReduceLinesConstants constants = work.constants;
    constants.duties |= duties;
    if (bound.mark_if_replaced(output_binding, initial_binding) &&
        (constants.duties & starts_from_range) != 0) {
        constants.duties |= starts_from_output;
    }
    dispatch(sink, bound, constants, work.elements);
    if (constants.chunks > 1 && gathered_batches_ == 0) {
        constants.duties |= takes_partials;
        dispatch(sink, bound, constants, work.partials);
    }
}

void LineKernel::dispatch(CommandSink& sink, const Buffers& bound, ReduceLinesConstants constants,
                          const LinePass& pass) const {
    constants.group_shape = pass.groups.size | pass.groups.columns << group_columns_shift;
    const std::uint32_t tasks = pass.whole_tasks + divide_up(pass.parts, in_workgroup(pass.groups));
    const std::uint32_t turns = divide_up(tasks, max_workgroups_);
    constants.tasks_in_batch = turns;
    kernel_->dispatch(sink, bound, constants, divide_up(tasks, turns));
}

void start_from_value(ReduceLinesConstants& constants, const Initial& initial) {
    if (const Value* value = std::get_if<Value>(&initial)) {
        std::copy_n(value->data(), value->bytes() / word_bytes, constants.initial.data());
        constants.duties |= starts_from_constants;
    }
}

}  // namespace upsweep::internal
