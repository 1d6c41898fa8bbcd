#include "ops/compact/compaction.hpp"

namespace upsweep::internal {
namespace {

/// Flags need a slot of their own, so on a device with few the two outputs take turns at one.
BindingUses compaction_bindings_of(const CompactionJob& job) {
    const bool is_flagged = job.predicate == Predicate::flag;
    const std::uint32_t unit_bytes = std::min(job.element_bytes, word_bytes);
    const BindingUse elements = {elements_binding, Use::read, Views::words, unit_bytes};
    const BindingUse input = {input_binding, Use::read, Views::words_and_quads,
                              std::min(job.tested_bytes, word_bytes)};
    const BindingUse indices = {kept_indices_binding, Use::write};
    if (!job.moves_elements) {
        return job.compared.custom.stores ? BindingUses{input} : BindingUses{indices, input};
    }
    BindingUses bindings = {{output_binding, Use::write, Views::words, unit_bytes},
                            input,
                            is_flagged ? elements : sharing_slot(elements, input_binding)};
    if (job.gives_indices) {
        bindings.push_back(is_flagged ? sharing_slot(indices, output_binding) : indices);
    }
    return bindings;
}

TileTuning without_subgroups(TileTuning tuning) {
    tuning.general.with_subgroups = tuning.single_pass.with_subgroups = {};
    tuning.stateless.with_subgroups = tuning.large_stateless.with_subgroups = {};
    return tuning;
}

TileJob tile_job_of(const Tuning& tuning, const CompactionJob& wanted) {
    TileJob job;
    job.pack = &kernels::compact;
    job.element = {"keep", wanted.compared.custom_pack};
    job.element.custom = wanted.compared.custom;
    job.widest_bytes = round_up(wanted.element_bytes, word_bytes);
    job.parameters = job.element.parameters();
    job.parameters.fan_in = tuning.fan_in;
    job.parameters.gpu_count = wanted.gpu_count;
    CompactParameters own;
    own.predicate = wanted.predicate;
    own.compared = wanted.compared.scalar;
    const std::uint32_t moved_bytes = wanted.moves_elements ? wanted.element_bytes : word_bytes;
    own.element_words = divide_up(moved_bytes, word_bytes);
    if (wanted.predicate != Predicate::flag) {
        job.parameters.input_format = wanted.compared.input.format;
    }
    own.element_bits = std::min(moved_bytes, word_bytes) * byte_bits;
    own.tested_bytes = wanted.tested_bytes;
    own.gives_indices = wanted.gives_indices;
    own.moves_elements = wanted.moves_elements;
    job.parameters.set_own(own);
    job.shared_words = compact_words;
    job.data_bindings = compaction_bindings_of(wanted);
    job.carries = wanted.algorithm == Algorithm::one_workgroup;
    job.small_ranges = {false, wanted.gpu_count, true};
    job.total_replaces_small_range = wanted.gpu_count;
    // A ballot's lane holds one word of a key, and stores whole words.
    const bool has_wide_keys =
        wanted.predicate == Predicate::new_key && wanted.tested_bytes > word_bytes;
    const bool suits_ballots = !has_wide_keys && moved_bytes >= word_bytes;
    job.tuning = suits_ballots ? tuning.compaction : without_subgroups(tuning.compaction);
    if (wanted.predicate == Predicate::new_key) {
        TileShape& shape = job.tuning.single_pass.with_subgroups;
        shape = shape.with(Vectors{std::min(shape.vectors, tuning.most_keys_for_runs)});
    }
    const bool is_costly = wanted.compared.custom.any() || wanted.tested_bytes > word_bytes;
    if (is_costly && suits_ballots && !tuning.costly_compaction.empty()) {
        job.tuning.single_pass.with_subgroups = tuning.costly_compaction;
    }
    if (wanted.compared.custom.any() || (is_costly && suits_ballots)) {
        // Its tiles would have too many registers to run at once.
        job.tuning.large_stateless = {};
    }
    job.one_workgroup = tuning.one_workgroup_compaction;
    return job;
}

}  // namespace

void read_replaced_range(const BuiltKernel& /*kernel*/, Buffers& bound,
                         CompactConstants& constants) {
    constants.total_replaces_count = bound.mark_if_replaced(total_binding, count_binding) ? 1 : 0;
}

Compaction::Compaction(KernelFactory& factory, const CompactionJob& job)
    : tested_bytes_(job.tested_bytes),
      element_bytes_(job.element_bytes),
      infinity_(job.compared.infinity()),
      tiles_(factory, tile_job_of(factory.tuning(), job),
             choose_path(factory.profile(), job.algorithm)) {}

void Compaction::plan(CommandSink& sink, const CompactionCall& call) const {
    const BuiltKernel& kernel =
        *tiles_.route({piece_count(call.count, tiles_.line_set_capacity())}).kernel;
    CompactionCall last = call;
    if (kernel.shares_slot(kept_indices_binding) && is_given(call.output) &&
        is_given(call.indices)) {
        // The kept count may replace the GPU count, so only the last turn writes it.
        CompactionCall first = call;
        first.indices = first.kept_count = last.output = {};
        plan_pieces(sink, first);
    }
    plan_pieces(sink, last);
}

void Compaction::plan_pieces(CommandSink& sink, const CompactionCall& call) const {
    CompactConstants constants = constants_of(call);
    Pieces pieces(
        {call.count, call.scratch, call.gpu_count, nullptr, call.kept_count, 1, call.custom},
        tiles_.line_set_capacity());
    while (FlatPiece* piece = pieces.next()) {
        Buffers& buffers = piece->buffers;
        buffers[input_binding] = part_of(call.tested, 0, tested_bytes(piece->end()));
        buffers[elements_binding] = part_of(call.elements, 0, element_bytes(piece->end()));
        buffers[output_binding] = call.output;
        buffers[kept_indices_binding] = call.indices;
        constants.count = piece->count;
        constants.counted_before = static_cast<std::uint32_t>(piece->first);
        constants.initial_from = piece->takes_carry ? InitialFrom::range : InitialFrom::identity;
        constants.total_is =
            is_given(buffers[total_binding]) ? TotalIs::combined : TotalIs::unwanted;
        tiles_.record(sink, tiles_.route({constants.count}), *piece, constants);
    }
}

CompactConstants Compaction::constants_of(const CompactionCall& call) const {
    CompactConstants constants;
    const std::uint64_t at_top = call.operand << (sizeof(call.operand) - tested_bytes_) * byte_bits;
    constants.operand = static_cast<std::uint32_t>(at_top >> 32);
    constants.low_operand = static_cast<std::uint32_t>(at_top);
    constants.infinity = infinity_;
    constants.low_key_mask = static_cast<std::uint32_t>(call.key_mask);
    constants.high_key_mask = static_cast<std::uint32_t>(call.key_mask >> 32);
    constants.element_room = static_cast<std::uint32_t>(call.output.size / element_bytes_);
    constants.index_room =
        std::max(static_cast<std::uint32_t>(call.indices.size / word_bytes), call.most_stores);
    return constants;
}

}  // namespace upsweep::internal
