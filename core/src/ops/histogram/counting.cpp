#include "ops/histogram/counting.hpp"

#include <algorithm>

#include "interface/histogram.h"
#include "tile/fitting.hpp"
#include "tile/pieces.hpp"

namespace upsweep::internal {
namespace {

/// One workgroup takes this many tiles in about the time that a second dispatch costs.
constexpr std::uint64_t short_input_tiles = 2;
/// Shared memory has this many banks on most GPUs.
constexpr std::uint32_t most_copies = 32;
/// For a driver's padding.
constexpr std::uint32_t spare_words = 16;

/// See shaders/ops/histogram/counters.glsl.
HistogramParameters counters_for(const KernelFactory& factory, std::uint32_t bins) {
    const std::uint32_t room = factory.limits().max_shared_bytes / word_bytes - spare_words;
    const std::uint32_t wanted = std::min(factory.tuning().histogram_words, room);
    if (bins > room) {
        // An odd number, since frequent keys often differ by a power of two.
        return {bins, (wanted / 2 - 1) | 1, 1};
    }
    std::uint32_t copies = most_copies;
    while (copies > 1 && copies * bins > wanted) {
        copies /= 2;
    }
    return {bins, bins, copies};
}

KernelPtr make_histogram_kernel(KernelFactory& factory, const Element& key,
                                const HistogramOptions& options) {
    Parameters parameters = with_shape(key.parameters(), factory.tuning().histogram, 1);
    parameters.threads = std::min(parameters.threads, factory.limits().max_invocations);
    if (key.custom.loads) {
        // Neighbouring threads then ask for neighbouring keys.
        parameters.vectors *= parameters.vector_length;
        parameters.vector_length = 1;
    } else {
        parameters.vector_length =
            divide_up(parameters.vector_length * word_bytes, key.input.bytes);
    }
    parameters.aligns_tiles = true;
    parameters.gpu_count = options.gpu_count;
    parameters.set_own(counters_for(factory, options.bins));
    BindingUses bindings = {
        {output_binding, Use::write},
        {input_binding, Use::read, Views::words_and_quads, key.input.unit_bytes()}};
    if (options.gpu_count) {
        bindings.push_back({count_binding});
    }
    return factory.make(kernels::histogram, key, parameters, bindings);
}

}  // namespace

KeyCounting::KeyCounting(KernelFactory& factory, const Element& key,
                         const HistogramOptions& options)
    : key_(key.input),
      capacity_(elements_in_binding(factory.limits(), key.input.bytes)),
      max_workgroups_(
          std::min(std::max(factory.tuning().histogram_workgroups, multiprocessors(factory)),
                   factory.limits().max_workgroups)),
      kernel_(make_histogram_kernel(factory, key, options)) {}

void KeyCounting::plan(CommandSink& sink, const HistogramArguments& arguments) const {
    const Parameters& kernel = kernel_->parameters();
    const std::uint32_t bins = kernel.own<HistogramParameters>().bins;
    const auto workgroups_for = [this](std::uint32_t items, std::uint32_t each) {
        return std::clamp(divide_up(items, each), 1U, max_workgroups_);
    };
    Buffers buffers;
    buffers.custom = &arguments.custom;
    buffers[output_binding] = part_of(arguments.output, 0, bytes_of_words(bins));
    buffers[count_binding] = part_of(arguments.gpu_count, 0, word_bytes);
    HistogramConstants constants;
    constants.clears = 1;
    const bool is_small = arguments.count != 0 && std::max<std::uint64_t>(arguments.count, bins) <=
                                                      short_input_tiles * kernel.tile();
    if (!is_small) {
        kernel_->dispatch(sink, buffers, constants, workgroups_for(bins, kernel.threads));
        constants.clears = 0;
    }
    for (std::uint64_t first = 0; first < arguments.count; first += constants.count) {
        constants.count = piece_count(arguments.count - first, capacity_);
        constants.counted_before = static_cast<std::uint32_t>(first);
        buffers[input_binding] = part_of(arguments.input, first * key_.bytes,
                                         std::uint64_t{constants.count} * key_.bytes);
        constants.misalignment =
            misalignment_of(kernel, buffers[input_binding], key_, kernel.vector_length);
        kernel_->dispatch(sink, buffers, constants,
                          is_small ? 1 : workgroups_for(constants.count, kernel.tile()));
        constants.clears = 0;
    }
}

}  // namespace upsweep::internal
