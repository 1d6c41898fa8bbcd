#include <utility>

#include "ops/operation.hpp"
#include "ops/piece_limit.hpp"
#include "ops/reduce/line_kernel.hpp"
#include "ops/reduce/line_view.hpp"
#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// A thread takes this many batches in about the time that a second dispatch costs.
constexpr std::uint32_t few_batches = 4;
constexpr std::uint64_t elements_for_a_partial = 256;
constexpr std::uint64_t elements_for_a_carry = 64;
constexpr std::uint64_t few_carries = 16384;
constexpr std::uint64_t most_partials_of_a_workgroup = 64;

/// What one or two dispatches take.
struct Cut {
    LineBox box;
    BoxPlace place;
    /// Earlier cuts took elements of its results.
    bool has_carries = false;
};

class TensorReduction final : public Reduction {
public:
    TensorReduction(KernelFactory& factory, const ReduceJob& job)
        : job_(job),
          limits_(factory.limits(), job),
          piece_limit_(factory.limits(), job.element),
          rows_(factory, job, ResultFor::line, false) {
        if (job.strided || !is_flat()) {
            strided_.emplace(factory, job, is_flat() ? ResultFor::all_lines : ResultFor::line,
                             true);
        }
        max_entries_ = (binding_capacity(factory.limits(), 1) - staging_words - scratch_header) /
                       rows_.entry_words();
    }

    [[nodiscard]] std::uint64_t max_count() const override {
        if (job_.gpu_count) {
            return limits_.max_elements();
        }
        return is_flat() && job_.gives_indices ? no_index : max_split_count;
    }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const override {
        return rows_.scratch_size(entries_for(count));
    }

    Result<void> check(const ReduceArguments& arguments) const override {
        if (!job_.strided) {
            return {};
        }
        const LineView view = view_of(arguments);
        const BoxPlace last = view.last_place();
        return piece_limit_.check(view.pieces(), arguments.count,
                                  std::max(last.input, last.output));
    }

    void plan(CommandSink& sink, const ReduceArguments& arguments) const override {
        const LineView view = view_of(arguments);
        const LineBox& whole = view.box();
        const LineBox& most = view.largest_part();
        Progress progress;
        for (std::uint64_t number = 0; number < view.boxes(); ++number) {
            Cut cut = {whole, {}};
            for (std::uint64_t outer = 0; outer < whole.outer.extent; outer += most.outer.extent) {
                cut.box.outer.extent = std::min(most.outer.extent, whole.outer.extent - outer);
                for (std::uint64_t inner = 0; inner < whole.inner.extent;
                     inner += most.inner.extent) {
                    cut.box.inner.extent = std::min(most.inner.extent, whole.inner.extent - inner);
                    cut.place =
                        view.place_of(number).moved(whole.outer, outer).moved(whole.inner, inner);
                    plan_lines(sink, arguments, cut, most.along.extent, progress);
                }
            }
        }
    }

private:
    struct Progress {
        std::uint64_t elements = 0;
    };

    [[nodiscard]] bool is_flat() const { return job_.layout == Layout::flat; }

    [[nodiscard]] LineView view_of(const ReduceArguments& arguments) const {
        return {job_, arguments, limits_, entries_for(arguments.count)};
    }

    [[nodiscard]] std::uint64_t entries_for(std::uint64_t count) const {
        const std::uint64_t most_partials =
            rows_.ample_workgroups() * (is_flat() ? 2 : most_partials_of_a_workgroup);
        std::uint64_t entries = count <= min_one_tile_count
                                    ? 0
                                    : std::min(count / elements_for_a_partial, most_partials);
        if (job_.strided || count > limits_.max_elements()) {
            const std::uint64_t carries =
                is_flat() ? 1 : std::max(count / elements_for_a_carry, few_carries);
            entries = std::max(entries, std::min(count / 2, carries));
        }
        return std::min(entries, max_entries_);
    }

    /// Takes whole lines, `most` elements of each at a time.
    void plan_lines(CommandSink& sink, const ReduceArguments& arguments, const Cut& lines,
                    std::uint64_t most, Progress& progress) const {
        const LineAxis& along = lines.box.along;
        std::uint64_t first = 0;
        do {
            Cut cut = {lines.box, lines.place.moved(along, first),
                       (is_flat() ? progress.elements : first) != 0};
            cut.box.along.extent = std::min(most, along.extent - first);
            first += cut.box.along.extent;
            progress.elements += cut.box.elements();
            plan_cut(sink, arguments, cut,
                     is_flat() ? progress.elements == arguments.count : first == along.extent);
        } while (first < along.extent);
    }

    void plan_cut(CommandSink& sink, const ReduceArguments& arguments, const Cut& cut,
                  bool ends_lines) const {
        const LineKernel& kernel = kernel_for(cut.box);
        LineWork work;
        work.piece.buffers = buffers_of(arguments, cut);
        work.piece.counted_through = static_cast<std::uint32_t>(cut.box.along.extent);
        work.constants = constants_of(cut);
        if (cut.has_carries) {
            work.constants.duties |= starts_from_carries;
        } else if (is_given(work.piece.buffers[initial_role])) {
            work.constants.duties |= starts_from_range;
        } else {
            start_from_value(work.constants, arguments.initial);
        }
        work.constants.duties |= ends_lines ? 0 : leaves_carries;
        share_out(work, kernel, cut.box, entries_for(arguments.count));
        if (work.entries == 0 && (cut.has_carries || !ends_lines)) {
            work.entries = work.elements.parts;
        }
        kernel.record(sink, work);
    }

    [[nodiscard]] const LineKernel& kernel_for(const LineBox& box) const {
        const LineAxis& along = box.along;
        const bool has_rows =
            along.extent <= 1 || (along.input == job_.element.input.bytes && along.index <= 1);
        const bool has_radices = (along.radices | box.inner.radices | box.outer.radices) != 0;
        const bool is_plain = has_rows && !has_radices && (!is_flat() || box.lines() == 1);
        return !strided_ || is_plain ? rows_ : *strided_;
    }

    /// The lines that neighbouring threads take, which fill a cache line if they can.
    [[nodiscard]] std::uint32_t columns_for(const LineKernel& kernel, const LineBox& box) const {
        if (is_flat() || &kernel == &rows_ || box.inner.input >= box.along.input) {
            return 1;
        }
        const std::uint64_t wanted = std::clamp<std::uint64_t>(
            bytes_of_words(cache_line_words) / std::max<std::uint64_t>(box.inner.input, 1), 8, 64);
        const std::uint64_t columns = box.inner.extent <= 2 * wanted ? box.inner.extent : wanted;
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(columns, kernel.threads()));
    }

    /// Gives each thread a batch or more, and cuts lines into chunks until the device is full.
    void share_out(LineWork& work, const LineKernel& kernel, const LineBox& box,
                   std::uint64_t entries) const {
        const auto lines = static_cast<std::uint32_t>(is_flat() ? 1 : box.lines());
        const std::uint64_t batches =
            divide_up<std::uint64_t>(is_flat() ? box.elements() : box.along.extent, kernel.batch());
        const std::uint32_t columns = columns_for(kernel, box);
        const Crews crews = kernel.crews_for(batches, columns);
        const std::uint64_t own_batches = batches / crews.size;
        const std::uint64_t ample_parts =
            std::uint64_t{kernel.ample_workgroups()} * kernel.in_workgroup(crews);
        // Each line's carry has an entry too.
        const std::uint64_t affordable = std::max<std::uint64_t>(entries / lines, 1) - 1;
        const auto chunks = static_cast<std::uint32_t>(
            own_batches <= few_batches ? 1
                                       : std::min({own_batches, ample_parts / lines, affordable}));
        work.constants.chunks = std::max(chunks, 1U);
        work.elements = {crews, lines * work.constants.chunks};
        if (chunks > 1) {
            work.entries = lines * (chunks + 1);
            work.partials = {kernel.crews_for(divide_up(chunks, 2U)), lines};
        }
    }

    [[nodiscard]] Buffers buffers_of(const ReduceArguments& arguments, const Cut& cut) const {
        const Element& element = job_.element;
        const std::uint64_t results = cut.box.reach(&LineAxis::dense) + 1;
        Buffers buffers;
        if (arguments.count != 0) {
            buffers[input_role] = part_of(arguments.input, cut.place.input,
                                          cut.box.reach(&LineAxis::input) + element.input.bytes);
        }
        buffers[output_role] = part_of(arguments.output, cut.place.output,
                                       cut.box.reach(&LineAxis::output) + element.output.bytes);
        buffers[chosen_indices_role] =
            part_of(arguments.indices, bytes_of_words(cut.place.dense), bytes_of_words(results));
        if (const Range* initial = std::get_if<Range>(&arguments.initial)) {
            buffers[initial_role] =
                part_of(*initial, cut.place.dense * element.bytes(), results * element.bytes());
        }
        buffers[scratch_role] = arguments.scratch;
        buffers[count_role] = part_of(arguments.gpu_count, 0, word_bytes);
        return buffers;
    }

    [[nodiscard]] ReduceLinesConstants constants_of(const Cut& cut) const {
        const auto word = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
        const std::uint64_t input_item = job_.element.input.item_bytes();
        const std::uint64_t output_item = job_.element.output.item_bytes();
        const LineBox& box = cut.box;
        ReduceLinesConstants constants;
        constants.line_length = word(box.along.extent);
        constants.lines = word(box.lines());
        constants.first_index = word(cut.place.index);
        constants.inner_lines = word(box.inner.extent);
        constants.input_step = word(box.along.input / input_item);
        constants.input_inner = word(box.inner.input / input_item);
        constants.input_outer = word(box.outer.input / input_item);
        std::uint32_t* const radices = &constants.initial_and_radices[reduce_radices_word];
        if (is_flat()) {
            constants.output_inner = word(box.along.index);
            constants.dense_inner = word(box.inner.index);
            constants.dense_outer = word(box.outer.index);
            radices[0] = box.along.radices;
        } else {
            constants.output_inner = word(box.inner.output / output_item);
            constants.output_outer = word(box.outer.output / output_item);
            constants.dense_inner = word(box.inner.dense);
            constants.dense_outer = word(box.outer.dense);
            radices[0] = box.inner.radices;
            radices[1] = box.outer.radices;
        }
        return constants;
    }

    ReduceJob job_;
    BoxLimits limits_;
    PieceLimit piece_limit_;
    LineKernel rows_;
    std::optional<LineKernel> strided_;
    std::uint64_t max_entries_ = 0;
};

}  // namespace

std::unique_ptr<const Reduction> make_tensor_reduction(KernelFactory& factory,
                                                       const ReduceJob& job) {
    return std::make_unique<TensorReduction>(factory, job);
}

}  // namespace upsweep::internal
