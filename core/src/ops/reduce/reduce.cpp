#include "upsweep/reduce.hpp"

#include "interface/reduce.h"
#include "ops/argument_checks.hpp"
#include "ops/operation.hpp"
#include "tile/fitting.hpp"
#include "tile/staging.hpp"

namespace upsweep {
namespace internal {

class ReducePlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const ReduceOptions& options) {
        return describe_element(profile, options.type, options.op, options.custom);
    }

    ReducePlanner(KernelFactory& factory, const Element& element, const ReduceOptions& options)
        : device(&factory.device()),
          element_(element),
          gpu_count_(options.gpu_count),
          capacity_(elements_in_binding(factory.limits(), element.input.bytes)),
          max_workgroups_(
              std::min(factory.tuning().max_reduction_workgroups, factory.limits().max_workgroups)),
          kernel_(make_kernel(factory)) {
        staging_.provide_for(factory, *kernel_, ends(), false);
    }

    [[nodiscard]] std::uint64_t max_count() const {
        return gpu_count_ ? capacity_ : max_split_count;
    }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const {
        const std::uint32_t workgroups = workgroups_for(std::min<std::uint64_t>(count, capacity_));
        if (count <= capacity_ && workgroups == 1 && !Staging::needs_scratch(*kernel_, ends())) {
            return 0;
        }
        return scratch_bytes_for(scratch_header + workgroups * element_.words);
    }

    Result<void> check(const ReduceArguments& arguments) const {
        UPSWEEP_TRY(check_count(arguments.count, max_count()));
        UPSWEEP_TRY(
            check_declared("gpu_count", is_given(arguments.gpu_count), gpu_count_, "gpu_count"));
        UPSWEEP_TRY(check_initial_value(arguments.initial, element_.bytes()));
        return check_ranges({
            reads("input", arguments.input, arguments.count * element_.input.bytes),
            writes("output", arguments.output, element_.bytes(), "initial"),
            writes("scratch", arguments.scratch, scratch_size(arguments.count)),
            reads_initial(arguments.initial, element_.bytes()),
            reads("gpu_count", arguments.gpu_count, gpu_count_ ? word_bytes : 0),
        });
    }

    void plan(CommandSink& sink, const ReduceArguments& arguments) const {
        std::uint64_t first = 0;
        for (std::uint64_t number = 0;; ++number) {
            const std::uint64_t end = piece_end(first, arguments.count, capacity_);
            Piece piece;
            piece.number = number;
            piece.counted_through = static_cast<std::uint32_t>(end - first);
            piece.buffers[input_role] = part_of(arguments.input, first * element_.input.bytes,
                                                (end - first) * element_.input.bytes);
            piece.buffers[scratch_role] = arguments.scratch;
            piece.buffers[count_role] = part_of(arguments.gpu_count, 0, word_bytes);
            piece.link(arguments.initial, arguments.output, end == arguments.count, element_.words);
            reduce_piece(sink, piece, arguments.initial);
            if (end == arguments.count) {
                return;
            }
            sink.barrier();
            first = end;
        }
    }

    const DeviceBackend* device;

private:
    [[nodiscard]] GivenEnds ends() const { return {true, gpu_count_}; }

    [[nodiscard]] KernelPtr make_kernel(KernelFactory& factory) const {
        Parameters parameters = element_.parameters();
        parameters.fan_in = factory.tuning().fan_in;
        parameters.shifts = factory.tuning().shifts_tiles;
        parameters.gpu_count = gpu_count_;
        const TileShapes shapes =
            no_subgroups(factory.tuning().for_words(element_.words).reduction);
        RoleUses roles = {{scratch_role, Views::words, true}, {input_role, Views::words_and_quads}};
        add_end_roles(roles, true, gpu_count_, true);
        return factory.make(
            "reduce", element_,
            fit_tile(factory.limits(), parameters, shapes, collective_words, element_.words),
            roles);
    }

    [[nodiscard]] std::uint32_t workgroups_for(std::uint64_t count) const {
        const std::uint64_t tiles = divide_up<std::uint64_t>(count, kernel_->parameters().tile());
        return count <= min_one_tile_count
                   ? 1
                   : static_cast<std::uint32_t>(std::min<std::uint64_t>(tiles, max_workgroups_));
    }

    void reduce_piece(CommandSink& sink, const Piece& piece, const Initial& initial) const {
        const Parameters& parameters = kernel_->parameters();
        ReduceConstants constants;
        constants.count = piece.counted_through;
        constants.lead =
            lead_of(parameters, piece.buffers[input_role], element_.input, parameters.run_length);
        const std::uint32_t workgroups = workgroups_for(constants.count);
        ScratchUse use;
        if (workgroups > 1) {
            use.words = workgroups * element_.words;
        }
        const Buffers bound = staging_.bring_in(sink, *kernel_, piece, use);
        if (workgroups > 1) {
            kernel_->dispatch(sink, bound, constants, workgroups);
            sink.barrier();
            constants.partials = workgroups;
        }
        constants.initial_from = piece.initial_from(initial, constants.initial.data());
        constants.total_is = TotalIs::combined;
        kernel_->dispatch(sink, bound, constants, 1);
        staging_.take_out(sink, bound, piece);
    }

    Element element_;
    bool gpu_count_;
    std::uint32_t capacity_;
    std::uint32_t max_workgroups_;
    KernelPtr kernel_;
    Staging staging_;
};

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Reduce, "upsweep reduce")

}  // namespace upsweep
