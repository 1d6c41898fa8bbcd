#include "ops/reduce/gathering.hpp"
#include "ops/reduce/line_kernel.hpp"

namespace upsweep::internal {
namespace {

/// shaders/ops/reduce_lines/of_segments.glsl tells how the work is divided.
class SegmentReduction final : public Reduction {
public:
    SegmentReduction(KernelFactory& factory, const ReduceJob& job)
        : element_(job.element),
          capacity_(elements_in_binding(factory.limits(), element_.input.bytes)),
          // There is one more offset than segments.
          max_segments_(binding_capacity(factory.limits(), element_.words) - 1),
          kernel_(factory, job, ResultFor::segment, false) {
        // That kernel has two copies of the operator's loops, which are long if it is wide.
        if (gathered_batches(factory) != 0 && element_.words <= 2) {
            gathering_.emplace(factory, job, ResultFor::segment, false, /*gathers=*/true);
        }
    }

    [[nodiscard]] std::uint64_t max_count() const override { return capacity_; }
    [[nodiscard]] std::uint64_t max_segments() const override { return max_segments_; }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const override {
        return (gathering_ ? *gathering_ : kernel_).scratch_size(partial_cells_for(count));
    }

    void plan(CommandSink& sink, const ReduceArguments& arguments) const override {
        const auto segments = static_cast<std::uint32_t>(arguments.segments.count);
        if (segments == 0) {
            return;
        }
        LineWork work;
        work.piece.buffers = buffers_of(arguments);
        work.piece.counted_through = segments;
        const std::uint32_t gathered = gathered_chunks(arguments.count, segments);
        const LineKernel& kernel = gathered != 0 ? *gathering_ : kernel_;
        work.partial_cells = gathered != 0 ? gathered : stored_chunks(arguments.count, segments);
        ReduceLinesConstants& constants = work.constants;
        constants.line_length = static_cast<std::uint32_t>(arguments.count);
        constants.lines = segments;
        constants.chunks = std::max(work.partial_cells, 1U);
        constants.output_inner = element_.words;
        constants.dense_inner = 1;
        start_from_value(constants, arguments.initial);
        const std::uint64_t group_size = arguments.count / segments / kernel.batch();
        work.elements = {kernel.groups_for(group_size), segments, work.partial_cells};
        work.partials = {kernel.groups_for(threads_for_partials), work.partial_cells};
        kernel.record(sink, work);
    }

private:
    static constexpr std::uint32_t threads_for_partials = 8;

    /// One for each chunk, unless the input is a single chunk.
    [[nodiscard]] std::uint32_t partial_cells_for(std::uint64_t count) const {
        const std::uint32_t shortest_chunk = 2 * kernel_.threads() * kernel_.batch();
        const std::uint64_t chunks =
            std::min<std::uint64_t>(count / shortest_chunk, kernel_.ample_workgroups());
        return chunks > 1 ? static_cast<std::uint32_t>(chunks) : 0;
    }

    /// Those of two dispatches.
    [[nodiscard]] std::uint32_t stored_chunks(std::uint64_t count, std::uint32_t segments) const {
        // Where segments fill the device, chunks are longer than the mean one, which stays whole.
        const bool fill_device = segments >= kernel_.ample_workgroups() / 2;
        return std::min(partial_cells_for(count),
                        fill_device ? segments - segments / 4 : UINT32_MAX);
    }

    /// Those with which one dispatch does all, or else 0.
    [[nodiscard]] std::uint32_t gathered_chunks(std::uint64_t count, std::uint32_t segments) const {
        if (!gathering_) {
            return 0;
        }
        // Most of the device, rounded up so that a few even segments get equally many.
        const std::uint32_t wanted = gathering_->resident_chunks() * 3 / 4;
        const std::uint32_t chunks = std::min(
            partial_cells_for(count), segments < wanted ? round_up(wanted, segments) : wanted);
        return gathering_->can_gather(count, chunks) ? chunks : 0;
    }

    [[nodiscard]] Buffers buffers_of(const ReduceArguments& arguments) const {
        const std::uint64_t segments = arguments.segments.count;
        Buffers buffers;
        buffers[input_binding] =
            part_of(arguments.input, 0, arguments.count * element_.input.bytes);
        buffers[output_binding] = part_of(arguments.output, 0, segments * element_.output.bytes);
        buffers[chosen_indices_binding] = part_of(arguments.indices, 0, bytes_of_words(segments));
        buffers[segment_offsets_binding] =
            part_of(arguments.segments.offsets, 0, bytes_of_words(segments + 1));
        buffers[scratch_binding] = arguments.scratch;
        buffers[count_binding] = part_of(arguments.gpu_count, 0, word_bytes);
        return buffers;
    }

    Element element_;
    std::uint32_t capacity_;
    std::uint32_t max_segments_;
    LineKernel kernel_;
    std::optional<LineKernel> gathering_;
};

}  // namespace

std::unique_ptr<const Reduction> make_segment_reduction(KernelFactory& factory,
                                                        const ReduceJob& job) {
    return std::make_unique<SegmentReduction>(factory, job);
}

}  // namespace upsweep::internal
