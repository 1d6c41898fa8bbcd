#include "tile/staging_kernels.hpp"

#include <algorithm>

#include "interface/copy.h"

namespace upsweep::internal {

Preparer::Preparer(KernelFactory& factory, bool gpu_count)
    : kernel_(factory, kernels::prepare, gpu_count,
              {{scratch_binding, Use::write, Views::words_and_quads}, {initial_binding}},
              /*max_workgroups=*/512) {}

void Preparer::record(CommandSink& sink, const Range& scratch, const Range& initial,
                      const Range& gpu_count, PrepareConstants constants) const {
    Buffers buffers;
    constexpr std::uint64_t staging_bytes = bytes_of_words(staging_words);
    buffers[scratch_binding] = {scratch.buffer, scratch.offset - staging_bytes,
                                staging_bytes + scratch.size};
    buffers[initial_binding] = initial;
    buffers[count_binding] = gpu_count;
    constants.initial_words = static_cast<std::uint32_t>(initial.size / word_bytes);
    constants.tile_length = std::max(constants.tile_length, 1U);
    const std::uint32_t quads =
        constants.fixed_quads +
        divide_up(constants.count, constants.tile_length) * constants.quads_per_tile;
    kernel_.dispatch(sink, buffers, constants, quads);
}

Copier::Copier(KernelFactory& factory, bool gpu_count)
    : kernel_(factory, kernels::copy, gpu_count, {{output_binding, Use::write}, {input_binding}},
              /*max_workgroups=*/16384) {}

void Copier::record(CommandSink& sink, const Range& from, const Range& to,
                    std::uint32_t element_words, const Range& gpu_count) const {
    Buffers buffers;
    buffers[input_binding] = from;
    buffers[output_binding] = to;
    buffers[count_binding] = gpu_count;
    const auto words = static_cast<std::uint32_t>(from.size / word_bytes);
    CopyConstants constants;
    constants.count = words / element_words;
    constants.element_words = element_words;
    constants.ceiling = UINT32_MAX;
    kernel_.dispatch(sink, buffers, constants, words);
}

void Copier::record_clamped(CommandSink& sink, const Range& from, const Range& to,
                            std::uint32_t most) const {
    Buffers buffers;
    buffers[input_binding] = part_of(from, 0, word_bytes);
    buffers[output_binding] = part_of(to, 0, word_bytes);
    CopyConstants constants;
    constants.count = constants.element_words = 1;
    constants.ceiling = most;
    kernel_.dispatch(sink, buffers, constants, 1);
}

}  // namespace upsweep::internal
