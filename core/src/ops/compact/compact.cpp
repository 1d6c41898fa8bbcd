#include "upsweep/compact.hpp"

#include "interface/compact.h"
#include "ops/argument_checks.hpp"
#include "ops/operation.hpp"
#include "tile/planner.hpp"

namespace upsweep {
namespace internal {
namespace {

std::optional<Predicate> predicate_of(Keep keep) {
    switch (keep) {
        case Keep::flagged:
            return Predicate::flag;
        case Keep::equal:
            return Predicate::equal;
        case Keep::not_equal:
            return Predicate::not_equal;
        case Keep::less:
            return Predicate::less;
        case Keep::greater_equal:
            return Predicate::greater_equal;
        case Keep::greater:
        case Keep::less_equal:
            break;
    }
    return std::nullopt;
}

TileJob job_for(const Tuning& tuning, const Element& compared, const CompactOptions& options) {
    TileJob job;
    job.module = "compact";
    job.element = {"keep", compared.shaders};
    job.parameters = job.element.parameters();
    job.parameters.fan_in = tuning.fan_in;
    job.parameters.gpu_count = options.gpu_count;
    job.parameters.predicate = predicate_of(options.keep).value_or(Predicate::flag);
    job.parameters.compared = compared.scalar;
    job.parameters.element_words = options.element_words;
    job.shared_words = compact_words;
    job.data_roles = {{output_role}, {input_role, Views::words_and_quads}, {elements_role}};
    if (options.keep != Keep::flagged) {
        job.data_roles.back().may_join = input_role;
    }
    job.widest_words = options.element_words;
    job.carries = options.algorithm == Algorithm::one_workgroup;
    job.ends.count = options.gpu_count;
    job.total_replaces_an_end = options.gpu_count;
    job.tuning = tuning.compaction;
    job.one_workgroup = tuning.one_workgroup_compaction;
    return job;
}

}  // namespace

class CompactPlanner {
public:
    /// Gives the element that is compared.
    static Result<Element> validate(const DeviceProfile& profile, const CompactOptions& options) {
        if (!predicate_of(options.keep)) {
            return invalid("keep", "is not a Keep");
        }
        if (options.element_words == 0 || options.element_words > max_element_words) {
            return invalid("element_words", options.element_words, " is outside 1 to 16");
        }
        if (options.keep == Keep::flagged && options.type != Type::u32) {
            return invalid("type", "only a comparison has one; give flagged elements' size in ",
                           "element_words");
        }
        if (options.type != Type::u32 && options.type != Type::i32 && options.type != Type::f32) {
            return unsupported("type", "a comparison takes u32, i32 or f32");
        }
        if (options.keep != Keep::flagged && options.element_words != 1) {
            return unsupported("element_words", "a comparison takes elements of one word");
        }
        UPSWEEP_TRY(check_algorithm(profile, options.algorithm));
        return describe_element(profile, options.type);
    }

    CompactPlanner(KernelFactory& factory, const Element& element, const CompactOptions& options)
        : device(&factory.device()),
          options_(options),
          tiles_(factory, job_for(factory.tuning(), element, options),
                 choose_path(factory.profile(), options.algorithm, false)) {}

    [[nodiscard]] std::uint64_t max_count() const { return tiles_.capacity(); }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const {
        return tiles_.scratch_size(count);
    }

    [[nodiscard]] Explanation explain(std::uint64_t count) const { return tiles_.explain(count); }

    Result<void> check(const CompactArguments& arguments) const {
        const std::uint64_t count = arguments.count;
        UPSWEEP_TRY(check_count(count, max_count()));
        UPSWEEP_TRY(check_declared("gpu_count", is_given(arguments.gpu_count), options_.gpu_count,
                                   "gpu_count"));
        UPSWEEP_TRY(
            check_declared("flags", is_given(arguments.flags), is_flagged(), "Keep::flagged"));
        UPSWEEP_TRY(check_declared("operand", arguments.operand.bytes() != 0, !is_flagged(),
                                   "a comparison"));
        UPSWEEP_TRY(check_value("operand", arguments.operand, is_flagged() ? 0 : word_bytes));
        return check_ranges({
            reads("input", arguments.input, bytes_of(count)),
            writes("output", arguments.output, bytes_of(count)),
            writes("scratch", arguments.scratch, scratch_size(count)),
            writes("kept_count", arguments.kept_count, word_bytes, "gpu_count"),
            reads("flags", arguments.flags, is_flagged() ? count * word_bytes : 0),
            reads("gpu_count", arguments.gpu_count, options_.gpu_count ? word_bytes : 0),
        });
    }

    void plan(CommandSink& sink, const CompactArguments& arguments) const {
        std::uint64_t first = 0;
        for (std::uint64_t number = 0;; ++number) {
            const std::uint64_t end = piece_end(first, arguments.count, tiles_.chain_capacity());
            Piece piece = cut(arguments, first, end);
            piece.number = number;
            piece.link({}, arguments.kept_count, end == arguments.count, 1);
            CompactConstants constants;
            constants.count = static_cast<std::uint32_t>(end - first);
            constants.counted_before = static_cast<std::uint32_t>(first);
            constants.initial_from = piece.takes_carry ? InitialFrom::range : InitialFrom::identity;
            constants.total_is = TotalIs::combined;
            constants.operand = *arguments.operand.data();
            tiles_.record(sink, tiles_.route({constants.count}), piece, constants);
            if (end == arguments.count) {
                return;
            }
            sink.barrier();
            first = end;
        }
    }

    const DeviceBackend* device;

private:
    [[nodiscard]] bool is_flagged() const { return options_.keep == Keep::flagged; }

    [[nodiscard]] std::uint64_t bytes_of(std::uint64_t count) const {
        return count * options_.element_words * word_bytes;
    }

    [[nodiscard]] Piece cut(const CompactArguments& arguments, std::uint64_t first,
                            std::uint64_t end) const {
        Piece piece;
        Buffers& buffers = piece.buffers;
        buffers[elements_role] = part_of(arguments.input, bytes_of(first), bytes_of(end - first));
        buffers[input_role] = is_flagged() ? part_of(arguments.flags, bytes_of_words(first),
                                                     bytes_of_words(end - first))
                                           : buffers[elements_role];
        buffers[output_role] = part_of(arguments.output, 0, bytes_of(end));
        buffers[scratch_role] = arguments.scratch;
        buffers[count_role] = part_of(arguments.gpu_count, 0, word_bytes);
        piece.counted_through = static_cast<std::uint32_t>(end);
        return piece;
    }

    CompactOptions options_;
    TilePlanner tiles_;
};

Explanation explain(const Compact& compact, std::uint64_t count) {
    return Access::planner(compact).explain(count);
}

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Compact, "upsweep compact")

}  // namespace upsweep
