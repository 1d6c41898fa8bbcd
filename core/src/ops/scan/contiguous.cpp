#include "ops/scan/contiguous.hpp"

#include "ops/scan/heads.hpp"
#include "ops/scan/jobs.hpp"

namespace upsweep::internal {

ContiguousScan::ContiguousScan(KernelFactory& factory, const Element& element,
                               const ScanOptions& options, const PathChoice& choice)
    : options_(options),
      element_(element),
      tiles_(factory, contiguous_job(factory.tuning(), element, options), choice) {}

Piece ContiguousScan::cut(const ScanArguments& arguments, std::uint64_t first,
                          std::uint64_t count) const {
    const auto elements_of = [first, count](const Range& range, std::uint32_t bytes) {
        return part_of(range, first * bytes, count * bytes);
    };
    Piece piece;
    Buffers& buffers = piece.buffers;
    buffers[input_role] = elements_of(arguments.input, element_.input.bytes);
    buffers[output_role] = elements_of(arguments.output, element_.output.bytes);
    buffers[heads_role] = elements_of(arguments.heads, options_.byte_flags ? 1 : word_bytes);
    buffers[scratch_role] = arguments.scratch;
    buffers[count_role] = part_of(arguments.gpu_count, 0, word_bytes);
    return piece;
}

void ContiguousScan::plan(CommandSink& sink, const ScanArguments& arguments,
                          std::uint64_t period) const {
    const std::uint64_t count = arguments.count;
    ResetQueue resets(arguments.resets, element_.words);
    std::uint64_t first = 0;
    for (std::uint64_t number = 0;; ++number) {
        const std::uint64_t end = resets.cut(piece_end(first, count, tiles_.chain_capacity()));
        Piece piece = cut(arguments, options_.reverse ? count - end : first, end - first);
        piece.number = number;
        piece.link(arguments.initial, arguments.total, end == count, element_.words);
        // No carry crosses a reset, so a list that is merely long needs no scratch.
        if (piece.takes_carry && resets.is_next(first)) {
            piece.buffers[initial_role] = {};
        }

        ScanConstants constants;
        constants.count = static_cast<std::uint32_t>(end - first);
        constants.counted_before = options_.gpu_count ? static_cast<std::uint32_t>(first) : 0;
        piece.counted_through = constants.counted_before + constants.count;
        const Route route =
            tiles_.route({constants.count, piece.buffers[output_role], element_.output});
        constants.lead = route.grid.lead;
        constants.initial_from =
            piece.initial_from(arguments.initial, constants.initial_and_resets.data());
        set_periodic_heads(constants, period, first);
        resets.take(constants, first);
        if (piece.leaves_carry && resets.is_next(end)) {
            piece.buffers[total_role] = {};
        }
        if (is_given(piece.buffers[total_role])) {
            constants.total_is = resets.is_next(end) ? TotalIs::identity : TotalIs::combined;
        }
        tiles_.record(sink, route, piece, constants);
        if (end == count) {
            return;
        }
        first = end;
    }
}

}  // namespace upsweep::internal
