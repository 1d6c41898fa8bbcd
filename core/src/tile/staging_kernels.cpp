#include "tile/staging_kernels.hpp"

#include <algorithm>

#include "interface/copy.h"

namespace upsweep::internal {
namespace {

constexpr std::uint32_t threads = 128;

KernelPtr looping_kernel(KernelFactory& factory, const char* name, bool gpu_count,
                         BindingUses bindings) {
    Parameters parameters;
    parameters.threads = threads;
    parameters.gpu_count = gpu_count;
    if (gpu_count) {
        bindings.push_back({count_binding});
    }
    return factory.make(name, parameters, bindings);
}

}  // namespace

Preparer::Preparer(KernelFactory& factory, bool gpu_count)
    : kernel_(looping_kernel(
          factory, "prepare", gpu_count,
          {{scratch_binding, Use::write, Views::words_and_quads}, {initial_binding}})),
      max_workgroups_(std::min(factory.limits().max_workgroups, 512U)) {}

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
    kernel_->dispatch(sink, buffers, constants,
                      std::clamp(divide_up(quads, threads), 1U, max_workgroups_));
}

Copier::Copier(KernelFactory& factory, bool gpu_count)
    : kernel_(looping_kernel(factory, "copy", gpu_count,
                             {{output_binding, Use::write}, {input_binding}})),
      max_workgroups_(std::min(factory.limits().max_workgroups, 16384U)) {}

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
    kernel_->dispatch(sink, buffers, constants,
                      std::min(divide_up(words, threads), max_workgroups_));
}

}  // namespace upsweep::internal
