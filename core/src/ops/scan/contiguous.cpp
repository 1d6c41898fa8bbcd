#include "ops/scan/contiguous.hpp"

#include "ops/scan/heads.hpp"
#include "ops/scan/jobs.hpp"

namespace upsweep::internal {

ContiguousScan::ContiguousScan(KernelFactory& factory, const Element& element,
                               const ScanOptions& options, const PathChoice& choice)
    : options_(options),
      element_(element),
      tiles_(factory, contiguous_job(factory.tuning(), element, options), choice) {}

void ContiguousScan::add_data(FlatPiece& piece, const ScanArguments& arguments) const {
    const std::uint64_t first = options_.reverse ? arguments.count - piece.end() : piece.first;
    const auto elements_of = [&](const Range& range, std::uint64_t bytes) {
        return part_of(range, first * bytes, piece.count * bytes);
    };
    Buffers& buffers = piece.buffers;
    buffers[input_binding] = elements_of(arguments.input, element_.input.bytes);
    buffers[output_binding] = elements_of(arguments.output, element_.output.bytes);
    buffers[heads_binding] = elements_of(arguments.heads, options_.byte_flags ? 1 : word_bytes);
}

void ContiguousScan::plan(CommandSink& sink, const ScanArguments& arguments,
                          std::uint64_t period) const {
    ResetQueue resets(arguments.resets, element_.words);
    Pieces pieces({arguments.count, arguments.scratch, arguments.gpu_count,
                   std::get_if<Range>(&arguments.initial), arguments.total, element_.words},
                  tiles_.line_set_capacity());
    while (FlatPiece* next = pieces.next(resets.latest_end())) {
        FlatPiece& piece = *next;
        add_data(piece, arguments);
        // No carry crosses a reset, so a list that is merely long needs no scratch.
        if (piece.takes_carry && resets.is_next(piece.first)) {
            piece.buffers[initial_binding] = {};
        }

        ScanConstants constants;
        constants.count = piece.count;
        constants.counted_before = options_.gpu_count ? static_cast<std::uint32_t>(piece.first) : 0;
        const Route route =
            tiles_.route({constants.count, piece.buffers[output_binding], element_.output});
        constants.misalignment = route.grid.misalignment;
        constants.initial_from = piece.initial_from(arguments.initial, constants.initial.data());
        set_periodic_heads(constants, period, piece.first);
        resets.take(constants, piece.first);
        if (piece.leaves_carry && resets.is_next(piece.end())) {
            piece.buffers[total_binding] = {};
        }
        if (is_given(piece.buffers[total_binding])) {
            constants.total_is =
                resets.is_next(piece.end()) ? TotalIs::identity : TotalIs::combined;
        }
        tiles_.record(sink, route, piece, constants);
    }
}

}  // namespace upsweep::internal
