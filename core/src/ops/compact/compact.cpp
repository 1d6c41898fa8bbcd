#include "upsweep/compact.hpp"

#include <cstring>

#include "ops/compact/compaction.hpp"
#include "ops/custom_checks.hpp"
#include "ops/operation.hpp"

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
            return Predicate::greater;
        case Keep::less_equal:
            return Predicate::less_equal;
    }
    return std::nullopt;
}

Result<void> check_compacted(const CompactOptions& options, const Stored& element) {
    const bool is_flagged = options.keep == Keep::flagged;
    if (!is_flagged && element.bytes > sizeof(std::uint64_t)) {
        return unsupported("type", "a comparison takes no vectors");
    }
    if (options.element_words != 1 && (!is_flagged || element.bytes != word_bytes)) {
        return unsupported("element_words", "must be 1 with a comparison, and with a type that ",
                           "is not one word wide");
    }
    return {};
}

Result<Element> with_keep_and_store(const Element& plain, const CompactOptions& options) {
    const CustomOperator& custom = *options.custom;
    Result<Element> element = with_custom_functions(plain, custom, custom.keep, custom.store_kept);
    UPSWEEP_TRY(element);
    if (!element->custom.any()) {
        return invalid("custom", "defines no `bool keep(uint index)`, and no ",
                       "`void store(uint index, uint place)`");
    }
    if (element->custom.loads && (options.keep != Keep::flagged || options.byte_flags)) {
        return invalid(options.byte_flags ? "byte_flags" : "keep",
                       "must keep its default, since the custom `keep` replaces the flags");
    }
    if (element->custom.stores && options.indices) {
        return invalid("indices", "the custom `store` replaces them, and gets each index");
    }
    return element;
}

/// Where the host's buffers leave room for only one range beside the scratch, that is the indices.
bool can_move_elements(const DeviceProfile& profile, const CustomUse& custom,
                       const CompactOptions& options) {
    return !custom.stores &&
           (!options.indices || custom.buffer_count() + 3 <= profile.operation_bindings());
}

CompactionJob compact_job_of(const Element& compared, const CompactOptions& options,
                             bool moves_elements) {
    CompactionJob job;
    job.predicate = predicate_of(options.keep).value_or(Predicate::flag);
    job.compared = compared;
    job.element_bytes = compared.input.bytes * options.element_words;
    job.tested_bytes = job.element_bytes;
    if (options.keep == Keep::flagged) {
        job.tested_bytes = options.byte_flags ? 1 : word_bytes;
    }
    job.moves_elements = moves_elements;
    job.gives_indices = options.indices || compared.custom.stores;
    job.gpu_count = options.gpu_count;
    job.algorithm = options.algorithm;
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
        if (options.byte_flags && options.keep != Keep::flagged) {
            return invalid("byte_flags", "a comparison has no flags");
        }
        UPSWEEP_TRY(check_algorithm(profile, options.algorithm));
        Result<Element> element = options.type == Type::f64
                                      ? describe_key(profile, options.type)
                                      : describe_element(profile, options.type);
        UPSWEEP_TRY(element);
        UPSWEEP_TRY(check_compacted(options, element->input));
        return options.custom != nullptr ? with_keep_and_store(*element, options) : element;
    }

    CompactPlanner(KernelFactory& factory, const Element& element, const CompactOptions& options)
        : device(&factory.device()),
          options_(options),
          compared_(element.scalar),
          custom_(element.custom),
          can_move_(can_move_elements(factory.profile(), custom_, options)),
          compaction_(factory, compact_job_of(element, options, can_move_)) {
        if (options.written_count) {
            clamper_.emplace(factory, false);
        }
    }

    [[nodiscard]] std::uint64_t max_count() const { return compaction_.tiles().capacity(); }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const {
        return compaction_.tiles().scratch_size(count);
    }

    [[nodiscard]] Explanation explain(std::uint64_t count) const {
        return compaction_.tiles().explain(count);
    }

    Result<void> check(const CompactArguments& arguments) const {
        const std::uint64_t count = arguments.count;
        UPSWEEP_TRY(check_count(count, max_count()));
        UPSWEEP_TRY(check_declarations(arguments));
        const bool moves = moves_elements(arguments);
        const std::uint64_t room = room_of(arguments);
        return check_ranges(
            {
                reads("input", arguments.input,
                      moves || !is_flagged() ? compaction_.element_bytes(count) : 0)
                    .in_units_of(compaction_.unit_bytes()),
                writes("output", arguments.output, moves ? compaction_.element_bytes(room) : 0)
                    .in_units_of(compaction_.unit_bytes()),
                writes("scratch", arguments.scratch, scratch_size(count)),
                writes("kept_count", arguments.kept_count, word_bytes, "gpu_count"),
                reads("flags", arguments.flags, has_flags() ? compaction_.tested_bytes(count) : 0)
                    .in_units_of(options_.byte_flags ? 1 : word_bytes),
                reads("gpu_count", arguments.gpu_count, options_.gpu_count ? word_bytes : 0),
                writes("indices", arguments.indices, options_.indices ? bytes_of_words(room) : 0),
                writes("written_count", arguments.written_count, clamper_ ? word_bytes : 0),
            },
            custom_, arguments.custom, *device, count);
    }

    void plan(CommandSink& sink, const CompactArguments& arguments) const {
        CompactionCall call;
        call.count = arguments.count;
        call.tested = is_flagged() ? arguments.flags : arguments.input;
        call.elements = moves_elements(arguments) || !is_flagged() ? arguments.input : Range{};
        call.output = part_of(arguments.output, 0, compaction_.element_bytes(room_of(arguments)));
        call.indices = part_of(arguments.indices, 0, bytes_of_words(room_of(arguments)));
        call.scratch = arguments.scratch;
        call.kept_count = arguments.kept_count;
        call.gpu_count = arguments.gpu_count;
        std::memcpy(&call.operand, operand_of(arguments)->data(), sizeof(call.operand));
        const auto room = static_cast<std::uint32_t>(room_of(arguments));
        call.most_stores = custom_.stores ? room : 0;
        call.custom = &arguments.custom;
        compaction_.plan(sink, call);
        if (clamper_) {
            clamper_->record_clamped(sink, arguments.kept_count, arguments.written_count, room);
        }
    }

    const DeviceBackend* device;

private:
    [[nodiscard]] bool is_flagged() const { return options_.keep == Keep::flagged; }
    [[nodiscard]] bool has_flags() const { return is_flagged() && !custom_.loads; }

    [[nodiscard]] bool moves_elements(const CompactArguments& arguments) const {
        return can_move_ && (!options_.indices || is_given(arguments.output));
    }

    [[nodiscard]] Result<Value> operand_of(const CompactArguments& arguments) const {
        return is_flagged() ? Value()
                            : convert_value("operand", arguments.operand, compared_,
                                            compaction_.tested_bytes(1));
    }

    static std::uint64_t room_of(const CompactArguments& arguments) {
        return std::min(arguments.count, arguments.capacity.value_or(arguments.count));
    }

    Result<void> check_declarations(const CompactArguments& arguments) const {
        UPSWEEP_TRY(check_declared("gpu_count", is_given(arguments.gpu_count), options_.gpu_count,
                                   "gpu_count"));
        UPSWEEP_TRY(
            check_declared("indices", is_given(arguments.indices), options_.indices, "indices"));
        UPSWEEP_TRY(
            check_declared("flags", is_given(arguments.flags), is_flagged(), "Keep::flagged"));
        UPSWEEP_TRY(check_declared("operand", arguments.operand.bytes() != 0, !is_flagged(),
                                   "a comparison"));
        UPSWEEP_TRY(check_declared("written_count", is_given(arguments.written_count),
                                   options_.written_count, "written_count"));
        UPSWEEP_TRY(operand_of(arguments));
        return check_replaced_ranges(arguments);
    }

    Result<void> check_replaced_ranges(const CompactArguments& arguments) const {
        UPSWEEP_TRY(check_replaced("flags", arguments.flags, custom_.loads, "keep"));
        UPSWEEP_TRY(check_replaced("output", arguments.output, custom_.stores, "store"));
        if (custom_.stores && is_flagged() && is_given(arguments.input)) {
            return invalid("input",
                           "was given, but with a custom `store` only a comparison reads it");
        }
        if (!can_move_ && is_given(arguments.output)) {
            return unsupported("output", "beside the custom buffers, this device has a storage ",
                               "buffer only for the indices");
        }
        return {};
    }

    CompactOptions options_;
    Scalar compared_;
    CustomUse custom_;
    bool can_move_;
    Compaction compaction_;
    std::optional<Copier> clamper_;
};

Explanation explain(const Compact& compact, std::uint64_t count) {
    return Access::planner(compact).explain(count);
}

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Compact, "upsweep compact")

}  // namespace upsweep
