#include "ops/scan/contiguous.hpp"

#include <algorithm>

#include "ops/scan/heads.hpp"
#include "ops/scan/jobs.hpp"

namespace upsweep::internal {

ContiguousScan::ContiguousScan(KernelFactory& factory, const Element& element,
                               const ScanOptions& options, const PathChoice& choice)
    : options_(options),
      element_(element),
      tiles_(factory, contiguous_job(factory.tuning(), element, options), choice) {
    if constexpr (UPSWEEP_HAS_HEAD_MARKS) {
        if (options.layout == Layout::segments) {
            marker_.emplace(factory, options.gpu_count);
        }
    }
}

std::uint64_t ContiguousScan::scratch_size(std::uint64_t count) const {
    return tiles_.scratch_size(count) + (marker_ ? HeadMarker::bytes_for(count) : 0);
}

Range ContiguousScan::marks_of(const ScanArguments& arguments) const {
    return part_of(arguments.scratch, tiles_.scratch_size(arguments.count),
                   HeadMarker::bytes_for(arguments.count));
}

void ContiguousScan::add_data(FlatPiece& piece, std::uint64_t first,
                              const ScanArguments& arguments) const {
    const auto elements_of = [&](const Range& range, std::uint64_t bytes) {
        return part_of(range, first * bytes, piece.count * bytes);
    };
    Buffers& buffers = piece.buffers;
    buffers[input_binding] = elements_of(arguments.input, element_.input.bytes);
    buffers[output_binding] = elements_of(arguments.output, element_.output.bytes);
    buffers[heads_binding] =
        marker_ ? marks_of(arguments)
                : elements_of(arguments.heads, options_.byte_flags ? 1 : word_bytes);
}

void ContiguousScan::plan(CommandSink& sink, const ScanArguments& arguments,
                          std::uint64_t period) const {
    if constexpr (UPSWEEP_HAS_HEAD_MARKS) {
        if (marker_) {
            marker_->record(sink, arguments, marks_of(arguments));
        }
    }
    ResetQueue resets(arguments.resets, element_.words);
    Pieces pieces({arguments.count, arguments.scratch, marker_ ? Range{} : arguments.gpu_count,
                   std::get_if<Range>(&arguments.initial), arguments.total, element_.words,
                   &arguments.custom},
                  tiles_.line_set_capacity());
    while (FlatPiece* next = pieces.next(resets.latest_end())) {
        FlatPiece& piece = *next;
        const std::uint64_t first = options_.reverse ? arguments.count - piece.end() : piece.first;
        add_data(piece, first, arguments);
        // No carry crosses a reset, so a list that is merely long needs no scratch.
        if (piece.takes_carry && resets.is_next(piece.first)) {
            piece.buffers[initial_binding] = {};
        }

        ScanConstants constants;
        constants.count = piece.count;
        constants.counted_before = static_cast<std::uint32_t>(first);
        const Route route =
            tiles_.route({constants.count, piece.buffers[output_binding], element_.output});
        constants.misalignment = route.grid.misalignment;
        constants.initial_from = piece.initial_from(arguments.initial, constants.initial.data());
        if (const Value* start = marker_ ? std::get_if<Value>(&arguments.initial) : nullptr) {
            std::copy_n(start->data(), element_.words, constants.initial.data());
            constants.initial_starts_segments = 1;
        }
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
