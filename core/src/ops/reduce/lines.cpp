#include "ops/operation.hpp"
#include "ops/piece_limit.hpp"
#include "ops/reduce/gathering.hpp"
#include "ops/reduce/line_kernel.hpp"
#include "ops/reduce/line_view.hpp"
#include "tile/fitting.hpp"

namespace upsweep::internal {
namespace {

/// A thread takes this many batches in about the time that a second dispatch costs.
constexpr std::uint32_t few_batches = 4;
constexpr std::uint64_t elements_for_a_partial = 256;
constexpr std::uint64_t elements_for_a_line_carry = 64;
constexpr std::uint64_t few_carries = 16384;
constexpr std::uint64_t most_partials_of_a_workgroup = 64;

class TensorReduction final : public Reduction {
public:
    TensorReduction(KernelFactory& factory, const ReduceJob& job)
        : job_(job),
          rules_(line_rules(factory.limits(), job)),
          piece_limit_(factory.limits(), job.element),
          rows_(factory, job, ResultFor::line, false) {
        if (job.strided || (!is_flat() && !job.only_rows)) {
            strided_.emplace(factory, job, is_flat() ? ResultFor::all_lines : ResultFor::line,
                             true);
        }
        if (gathered_batches(factory) != 0) {
            gathering_.emplace(factory, job, ResultFor::line, false, /*gathers=*/true);
        }
        max_partial_cells_ =
            (binding_capacity(factory.limits(), 1) - staging_words - scratch_header) /
            rows_.partial_words();
    }

    [[nodiscard]] std::uint64_t max_count() const override {
        if (job_.gpu_count) {
            return rules_.elements;
        }
        return is_flat() && job_.gives_indices ? no_index : max_split_count;
    }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const override {
        return rows_.scratch_size(partial_cells_for(count));
    }

    Result<void> check(const ReduceArguments& arguments) const override {
        if (!job_.strided) {
            return {};
        }
        const BoxRules rules = rules_for(arguments.count);
        const View view = line_view(job_, arguments, rules);
        return piece_limit_.check(Boxes(view, rules).size(), arguments.count, view.reach());
    }

    void plan(CommandSink& sink, const ReduceArguments& arguments) const override {
        const BoxRules rules = rules_for(arguments.count);
        const View view = line_view(job_, arguments, rules);
        const Boxes boxes(view, rules);
        for (std::uint64_t number = 0; number < boxes.size(); ++number) {
            plan_box(sink, arguments, boxes[number]);
        }
    }

private:
    [[nodiscard]] bool is_flat() const { return job_.layout == Layout::flat; }

    [[nodiscard]] BoxRules rules_for(std::uint64_t count) const {
        BoxRules rules = rules_;
        if (!is_flat()) {
            rules.carried_lines = std::max<std::uint64_t>(partial_cells_for(count), 1);
        }
        return rules;
    }

    [[nodiscard]] std::uint64_t partial_cells_for(std::uint64_t count) const {
        const std::uint64_t most_partials =
            rows_.ample_workgroups() * (is_flat() ? 2 : most_partials_of_a_workgroup);
        std::uint64_t partial_cells = count <= min_one_tile_count
                                          ? 0
                                          : std::min(count / elements_for_a_partial, most_partials);
        if (job_.strided || count > rules_.elements) {
            const std::uint64_t carries =
                is_flat() ? 1 : std::max(count / elements_for_a_line_carry, few_carries);
            partial_cells = std::max(partial_cells, std::min(count / 2, carries));
        }
        return std::min(partial_cells, max_partial_cells_);
    }

    void plan_box(CommandSink& sink, const ReduceArguments& arguments, const Box& box) const {
        const bool has_carries = box.number != 0;
        const LineKernel& kernel = kernel_for(box);
        LineWork work;
        work.piece.buffers = buffers_of(arguments, box);
        work.piece.counted_through = static_cast<std::uint32_t>(box.along.extent);
        work.constants = constants_of(box);
        if (has_carries) {
            work.constants.duties |= starts_from_carries;
        } else if (is_given(work.piece.buffers[initial_binding])) {
            work.constants.duties |= starts_from_range;
        } else {
            start_from_value(work.constants, arguments.initial);
        }
        work.constants.duties |= box.is_last ? 0 : leaves_carries;
        divide_work(work, kernel, box, partial_cells_for(arguments.count));
        if (work.partial_cells == 0 && (has_carries || !box.is_last)) {
            work.partial_cells = work.elements.parts;
        }
        const bool may_gather =
            &kernel == &rows_ && work.constants.chunks > 1 && !has_carries && box.is_last;
        if (gathering_ && may_gather &&
            divide_for_gathering(work, *gathering_, partial_cells_for(arguments.count))) {
            gathering_->record(sink, work);
        } else {
            kernel.record(sink, work);
        }
    }

    [[nodiscard]] const LineKernel& kernel_for(const Box& box) const {
        const Dimension& along = box.along;
        const bool has_rows =
            along.extent <= 1 ||
            (along.stride.input == job_.element.input.bytes && along.stride.index <= 1);
        const bool has_radices =
            along.has_radices() || box.others[0].has_radices() || box.others[1].has_radices();
        const bool is_plain = has_rows && !has_radices && (!is_flat() || box.lines == 1);
        return !strided_ || is_plain ? rows_ : *strided_;
    }

    /// The lines that neighbouring threads take, which fill a cache line if they can.
    [[nodiscard]] std::uint32_t columns_for(const LineKernel& kernel, const Box& box) const {
        const Dimension& inner = box.others[0];
        if (is_flat() || &kernel == &rows_ || inner.stride.input >= box.along.stride.input) {
            return 1;
        }
        const std::uint64_t wanted = std::clamp<std::uint64_t>(
            bytes_of_words(cache_line_words) / std::max<std::uint64_t>(inner.stride.input, 1), 8,
            64);
        const std::uint64_t columns = inner.extent <= 2 * wanted ? inner.extent : wanted;
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(columns, kernel.threads()));
    }

    /// Gives each thread a batch or more, and cuts lines into chunks until the device is full.
    void divide_work(LineWork& work, const LineKernel& kernel, const Box& box,
                     std::uint64_t partial_cells) const {
        const auto lines = static_cast<std::uint32_t>(is_flat() ? 1 : box.lines);
        const std::uint64_t batches = divide_up<std::uint64_t>(
            box.along.extent * (is_flat() ? box.lines : 1), kernel.batch());
        const std::uint32_t columns = columns_for(kernel, box);
        const GroupShape groups = kernel.groups_for(batches, columns);
        const std::uint64_t own_batches = batches / groups.size;
        const std::uint64_t ample_parts =
            std::uint64_t{kernel.ample_workgroups()} * kernel.in_workgroup(groups);
        // Each line's carry takes a partial's cell too.
        const std::uint64_t affordable = std::max<std::uint64_t>(partial_cells / lines, 1) - 1;
        const auto chunks = static_cast<std::uint32_t>(
            own_batches <= few_batches ? 1
                                       : std::min({own_batches, ample_parts / lines, affordable}));
        work.constants.chunks = std::max(chunks, 1U);
        work.elements = {groups, lines * work.constants.chunks};
        if (chunks > 1) {
            work.partial_cells = lines * (chunks + 1);
            work.partials = {kernel.groups_for(divide_up(chunks, 2U)), lines};
        }
    }

    /// Cuts rows that have several chunks anew, if one dispatch can then do all.
    bool divide_for_gathering(LineWork& work, const LineKernel& kernel,
                              std::uint64_t partial_cells) const {
        const std::uint32_t lines = work.constants.lines;
        const std::uint32_t length = work.constants.line_length;
        const std::uint32_t chunks = std::min({length / (rows_.threads() * rows_.batch()),
                                               kernel.resident_chunks() / lines, kernel.threads()});
        const std::uint64_t words = std::uint64_t{lines} * chunks * kernel.partial_words();
        if (!kernel.can_gather(length, chunks) || words > partial_cells * rows_.partial_words()) {
            return false;
        }
        work.constants.chunks = chunks;
        work.elements = {{kernel.threads()}, lines * chunks};
        work.partial_cells = lines * chunks;
        return true;
    }

    [[nodiscard]] Buffers buffers_of(const ReduceArguments& arguments, const Box& box) const {
        const Element& element = job_.element;
        const std::uint64_t results = box.reach.dense + 1;
        Buffers buffers;
        buffers.custom = &arguments.custom;
        if (arguments.count != 0) {
            buffers[input_binding] =
                part_of(arguments.input, box.start.input, box.reach.input + element.input.bytes);
        }
        buffers[output_binding] =
            part_of(arguments.output, box.start.output, box.reach.output + element.output.bytes);
        buffers[chosen_indices_binding] =
            part_of(arguments.indices, bytes_of_words(box.start.dense), bytes_of_words(results));
        if (const Range* initial = std::get_if<Range>(&arguments.initial)) {
            buffers[initial_binding] =
                part_of(*initial, box.start.dense * element.bytes(), results * element.bytes());
        }
        buffers[scratch_binding] = arguments.scratch;
        buffers[count_binding] = part_of(arguments.gpu_count, 0, word_bytes);
        return buffers;
    }

    [[nodiscard]] ReduceLinesConstants constants_of(const Box& box) const {
        const auto word = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
        const std::uint64_t input_unit = job_.element.input.unit_bytes();
        const std::uint64_t output_unit = job_.element.output.unit_bytes();
        const Dimension& inner = box.others[0];
        const Dimension& outer = box.others[1];
        ReduceLinesConstants constants;
        constants.line_length = word(box.along.extent);
        constants.lines = word(box.lines);
        constants.first_index = word(box.start.index);
        constants.inner_lines = word(inner.extent);
        constants.input_step = word(box.along.stride.input / input_unit);
        constants.input_inner = word(inner.stride.input / input_unit);
        constants.input_outer = word(outer.stride.input / input_unit);
        if (is_flat()) {
            constants.index_step = word(box.along.stride.index);
            constants.index_inner = word(inner.stride.index);
            constants.index_outer = word(outer.stride.index);
            constants.radices = {box.along.input_radices, 0};
        } else {
            constants.output_inner = word(inner.stride.output / output_unit);
            constants.output_outer = word(outer.stride.output / output_unit);
            constants.dense_inner = word(inner.stride.dense);
            constants.dense_outer = word(outer.stride.dense);
            constants.radices = {inner.output_radices, outer.output_radices};
        }
        return constants;
    }

    ReduceJob job_;
    BoxRules rules_;
    PieceLimit piece_limit_;
    LineKernel rows_;
    std::optional<LineKernel> strided_;
    std::optional<LineKernel> gathering_;
    std::uint64_t max_partial_cells_ = 0;
};

}  // namespace

Result<Element> describe_contender(const DeviceProfile& profile, Type type, Op op) {
    const Result<Element> described =
        describe_element(profile, type, op == Op::argmin ? Op::min : Op::max);
    UPSWEEP_TRY(described);
    Element element = *described;
    if (element.words > 2) {
        return unsupported("op", "argmin and argmax take scalars");
    }
    element.output = element.input;
    return element;
}

std::unique_ptr<const Reduction> make_tensor_reduction(KernelFactory& factory,
                                                       const ReduceJob& job) {
    return std::make_unique<TensorReduction>(factory, job);
}

}  // namespace upsweep::internal
