#include <algorithm>

#include "tile_planner.hpp"

/// What a `TilePlanner` records, and how small values reach a kernel that has four bindings.
namespace upsweep::internal {
namespace {

constexpr std::uint32_t total_flags = flag::total_to_state | flag::total_to_extra;

/// The one of the two carries that the piece does not read.
std::uint32_t free_carry_word(const Piece& piece) {
    return scratch_word::carries[piece.carry_word == scratch_word::carries[1] ? 0 : 1];
}

/// A single workgroup reads a GPU carry from the state binding, unless the scratch must be there.
bool needs_scratch(const Piece& piece, Path path) {
    const bool total_needs_scratch = is_given(piece.extra) && is_given(piece.total);
    return path != Path::one_tile || is_given(piece.gpu_count) || piece.carry_word ||
           piece.total_word || total_needs_scratch;
}

}  // namespace

void Piece::link(std::uint64_t index, bool is_last, const Initial& initial, const Range& call_total,
                 std::uint64_t element_bytes) {
    if (index != 0) {
        carry_word = scratch_word::carries[index % 2];
    } else if (const Range* range = std::get_if<Range>(&initial)) {
        gpu_carry = part_of(*range, 0, element_bytes);
    } else if (const Value* value = std::get_if<Value>(&initial)) {
        std::copy_n(value->data(), element_bytes / word_bytes, constants.tail.begin());
        constants.flags |= flag::carry_in_tail;
    }
    if (is_last) {
        total = part_of(call_total, 0, element_bytes);
    } else {
        total_word = scratch_word::carries[(index + 1) % 2];
    }
}

void TilePlanner::record(CommandSink& sink, const Piece& piece) const {
    const Route route = choose_route(piece.constants.count, piece.constants.inner);
    const bool has_scratch = needs_scratch(piece, route.path);
    const std::uint64_t state_words =
        scratch_word::header +
        std::uint64_t{route.entries} * route.kernel->specialization.entry_words;
    const Range state =
        has_scratch ? aligned_scratch(piece.scratch, 0, state_words * word_bytes) : piece.gpu_carry;
    const Bindings bindings = {binder_.view(piece.input), binder_.view(piece.output),
                               binder_.view(state),
                               binder_.view(is_given(piece.extra) ? piece.extra : piece.total)};
    if (has_scratch) {
        prepare(sink, piece, route, bindings.state);
    }
    record_passes(sink, route, bindings, wire(piece, route, bindings, has_scratch));
    if (is_given(piece.extra) && is_given(piece.total)) {
        sink.barrier();
        View staged_total = bindings.state;
        staged_total.offset += free_carry_word(piece);
        copier_->record(sink, {staged_total, binder_.view(piece.total)}, 1, options_.element.words);
    }
}

void TilePlanner::prepare(CommandSink& sink, const Piece& piece, const Route& route,
                          const View& state) const {
    const bool clears = route.path == Path::single_pass;
    if (!clears && !is_given(piece.gpu_carry) && !is_given(piece.gpu_count)) {
        return;
    }
    PrepareConstants constants;
    constants.count = piece.constants.count;
    if (clears) {
        constants.tile_length = route.tile_length;
        constants.quads_per_tile =
            piece.constants.inner * single_pass_.specialization.entry_words / quad_words;
    }
    preparer_->record(sink, state, binder_.view(piece.gpu_carry), binder_.view(piece.gpu_count),
                      constants);
}

TileConstants TilePlanner::wire(const Piece& piece, const Route& route, const Bindings& bindings,
                                bool has_scratch) const {
    TileConstants constants = piece.constants;
    constants.input_offset = bindings.input.offset;
    constants.output_offset = bindings.output.offset;
    constants.state_offset = bindings.state.offset;
    constants.extra_offset = bindings.extra.offset;

    // A reversed scan counts its runs from the end.
    const std::uint32_t start = options_.specialization.has(feature::reverse) ? constants.count : 0;
    constants.flags |=
        bindings.input.if_quad_aligned(flag::quad_input, start * options_.element.input_words) |
        bindings.output.if_quad_aligned(flag::quad_output, start * options_.element.words) |
        bindings.extra.if_quad_aligned(flag::quad_heads) |
        (is_given(piece.gpu_count) ? flag::count_in_state : 0) |
        (route.path == Path::stateless ? flag::stateless : 0) |
        route.log2_columns << flag::log2_columns_shift;

    if (piece.carry_word || is_given(piece.gpu_carry)) {
        constants.flags |= flag::carry_in_state;
        constants.carry_offset =
            bindings.state.offset +
            (has_scratch ? piece.carry_word.value_or(scratch_word::carries[0]) : 0);
    }
    if (piece.total_word || (is_given(piece.total) && is_given(piece.extra))) {
        constants.flags |= flag::total_to_state;
        constants.total_offset =
            bindings.state.offset + piece.total_word.value_or(free_carry_word(piece));
    } else if (is_given(piece.total)) {
        constants.flags |= flag::total_to_extra;
        constants.total_offset = bindings.extra.offset;
    }
    return constants;
}

void TilePlanner::record_passes(CommandSink& sink, const Route& route, const Bindings& bindings,
                                TileConstants constants) const {
    if (route.path == Path::multi_pass) {
        TileConstants first_pass = constants;
        first_pass.flags &= ~total_flags;
        dispatch(sink, *reduce_kernel_, bindings, first_pass, route.workgroups);
        sink.barrier();
    }
    if (options_.job != TileJob::reduce) {
        dispatch(sink, *route.kernel->compiled, bindings, constants, route.workgroups);
        return;
    }
    if (route.path == Path::multi_pass) {
        constants.count = route.entries;
        constants.flags = (constants.flags & ~flag::count_in_state) | flag::sum_entries;
    }
    dispatch(sink, *reduce_kernel_, bindings, constants, 1);
}

}  // namespace upsweep::internal
