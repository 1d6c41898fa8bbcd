#include "interface/reduce.h"
#include "ops/operation.hpp"
#include "ops/reduce/gathering.hpp"
#include "ops/reduce/reduction.hpp"
#include "tile/fitting.hpp"
#include "tile/pieces.hpp"
#include "tile/staging.hpp"

namespace upsweep::internal {
namespace {

class FlatReduction final : public Reduction {
public:
    FlatReduction(KernelFactory& factory, const ReduceJob& job)
        : element_(job.element),
          gpu_count_(job.gpu_count),
          capacity_(elements_in_binding(factory.limits(), element_.input.bytes)),
          max_workgroups_(
              std::min(factory.tuning().max_reduction_workgroups, factory.limits().max_workgroups)),
          gathered_batches_(gathered_batches(factory)),
          kernel_(make_kernel(factory)),
          max_gathered_(std::min({gathered_workgroups(factory, kernel_->parameters()),
                                  kernel_->parameters().threads, max_workgroups_})) {
        staging_.provide_for(factory, *kernel_, small_ranges(), false);
    }

    [[nodiscard]] std::uint64_t max_count() const override {
        return gpu_count_ ? capacity_ : max_split_count;
    }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const override {
        const Spread spread = spread_of(std::min<std::uint64_t>(count, capacity_));
        if (count <= capacity_ && spread.workgroups == 1 &&
            !Staging::needs_scratch(*kernel_, small_ranges())) {
            return 0;
        }
        const Spread most_gathered = {std::min(spread.workgroups, max_gathered_), true};
        return scratch_bytes_for(scratch_header +
                                 std::max(words_for(spread), words_for(most_gathered)));
    }

    void plan(CommandSink& sink, const ReduceArguments& arguments) const override {
        Pieces pieces({arguments.count, arguments.scratch, arguments.gpu_count,
                       std::get_if<Range>(&arguments.initial), arguments.output, element_.words,
                       &arguments.custom},
                      capacity_);
        const std::uint64_t bytes = element_.input.bytes;
        while (FlatPiece* piece = pieces.next()) {
            piece->buffers[input_binding] =
                part_of(arguments.input, piece->first * bytes, piece->count * bytes);
            reduce_piece(sink, *piece, arguments.initial);
        }
    }

private:
    /// A piece's workgroups. Unless the first gathers their partials, a second dispatch does.
    struct Spread {
        std::uint32_t workgroups = 1;
        bool is_gathered = false;
    };

    /// With an operator that commutes, gathered workgroups take only a part of a tile each.
    static constexpr std::uint32_t parts_of_a_tile = 4;

    [[nodiscard]] SmallRanges small_ranges() const { return {true, gpu_count_, true}; }

    [[nodiscard]] KernelPtr make_kernel(KernelFactory& factory) const {
        Parameters parameters = element_.parameters();
        parameters.fan_in = factory.tuning().fan_in;
        parameters.aligns_tiles = factory.tuning().aligns_tiles;
        parameters.gpu_count = gpu_count_;
        parameters.set_own(ReduceParameters{gathered_batches_ != 0});
        const TileShapes shapes = no_subgroups(
            for_input_of(element_, factory.tuning().for_words(element_.words).reduction));
        BindingUses bindings = {
            {scratch_binding, Use::write},
            {input_binding, Use::read, Views::words_and_quads, element_.input.unit_bytes()}};
        add_small_ranges(bindings, small_ranges());
        return factory.make(
            kernels::reduce, element_,
            fit_tile(factory.limits(), parameters, shapes, collective_words, element_.words),
            bindings);
    }

    [[nodiscard]] Spread spread_of(std::uint64_t count) const {
        const std::uint64_t tile = kernel_->parameters().tile();
        if (count <= std::max<std::uint64_t>(tile, min_one_tile_count)) {
            return {};
        }
        const auto parts = [count](std::uint64_t length, std::uint64_t most) {
            return static_cast<std::uint32_t>(std::min(divide_up(count, length), most));
        };
        if (count > tile * max_gathered_ * gathered_batches_) {
            return {parts(tile, max_workgroups_), false};
        }
        return {parts(element_.commutative ? tile / parts_of_a_tile : tile, max_gathered_), true};
    }

    [[nodiscard]] std::uint32_t words_for(const Spread& spread) const {
        return spread.is_gathered ? spread.workgroups * published_words(element_.words)
                                  : spread.workgroups * element_.words;
    }

    void reduce_piece(CommandSink& sink, const FlatPiece& piece, const Initial& initial) const {
        const Parameters& parameters = kernel_->parameters();
        ReduceConstants constants;
        constants.count = piece.count;
        constants.counted_before = static_cast<std::uint32_t>(piece.first);
        constants.misalignment = misalignment_of(parameters, piece.buffers[input_binding],
                                                 element_.input, parameters.vector_length);
        Spread spread = spread_of(constants.count);
        // A workgroup that the first has given up on would read the count after the total.
        if (gpu_count_ &&
            start_together(piece.buffers[count_binding], piece.buffers[total_binding])) {
            spread.is_gathered = false;
        }
        ScratchUse use;
        if (spread.workgroups > 1) {
            use.words = words_for(spread);
        }
        Buffers bound = staging_.bring_in(sink, *kernel_, piece, use);
        if (spread.workgroups > 1 && !spread.is_gathered) {
            Buffers first_pass = bound;
            first_pass[initial_binding] = first_pass[total_binding] = {};
            kernel_->dispatch(sink, first_pass, constants, spread.workgroups);
            constants.partials = spread.workgroups;
        }
        constants.initial_from = piece.initial_from(initial, constants.initial.data());
        constants.total_is = TotalIs::combined;
        read_replaced_range(*kernel_, bound, constants);
        kernel_->dispatch(sink, bound, constants, spread.is_gathered ? spread.workgroups : 1);
        staging_.take_out(sink, bound, piece);
    }

    Element element_;
    bool gpu_count_;
    std::uint32_t capacity_;
    std::uint32_t max_workgroups_;
    std::uint32_t gathered_batches_;
    KernelPtr kernel_;
    std::uint32_t max_gathered_;
    Staging staging_;
};

}  // namespace

std::unique_ptr<const Reduction> make_flat_reduction(KernelFactory& factory, const ReduceJob& job) {
    return std::make_unique<FlatReduction>(factory, job);
}

}  // namespace upsweep::internal
