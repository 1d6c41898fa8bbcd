#include "ops/scan/marks.hpp"

#include "interface/mark_heads.h"
#include "ops/argument_checks.hpp"

namespace upsweep::internal {

HeadMarker::HeadMarker(KernelFactory& factory, bool gpu_count)
    : kernel_(factory, kernels::mark_heads, gpu_count,
              {{output_binding, Use::write}, {input_binding}},
              /*max_workgroups=*/4096) {}

void HeadMarker::record(CommandSink& sink, const ScanArguments& arguments,
                        const Range& marks) const {
    Buffers buffers;
    buffers[output_binding] = marks;
    MarkHeadsConstants constants;
    constants.cleared_words = static_cast<std::uint32_t>(marks.size / word_bytes);
    buffers[input_binding] =
        part_of(arguments.segments.offsets, 0, offset_bytes(arguments.segments));
    buffers[count_binding] = part_of(arguments.gpu_count, 0, word_bytes);
    kernel_.dispatch(sink, buffers, constants, constants.cleared_words);

    constants.cleared_words = 0;
    constants.elements = static_cast<std::uint32_t>(arguments.count);
    constants.segments = static_cast<std::uint32_t>(arguments.segments.count);
    kernel_.dispatch(sink, buffers, constants, constants.segments);
}

}  // namespace upsweep::internal
