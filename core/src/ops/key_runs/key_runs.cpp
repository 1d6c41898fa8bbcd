#include "upsweep/key_runs.hpp"

#include "ops/argument_checks.hpp"
#include "ops/compact/compaction.hpp"
#include "ops/operation.hpp"

namespace upsweep {
namespace internal {
namespace {

CompactionJob key_runs_job_of(const Element& key, const KeyRunsOptions& options) {
    CompactionJob job;
    job.predicate = Predicate::new_key;
    job.compared = key;
    job.tested_bytes = job.element_bytes = key.input.bytes;
    job.gives_indices = true;
    job.gpu_count = options.gpu_count;
    job.algorithm = options.algorithm;
    return job;
}

std::uint64_t mask_of(const std::optional<BitRange>& bits) {
    return bits ? UINT64_MAX >> (64 - (bits->high - bits->low)) << bits->low : UINT64_MAX;
}

}  // namespace

/// A compaction that keeps each key that differs from the one before. Its indices are the offsets.
class KeyRunsPlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const KeyRunsOptions& options) {
        UPSWEEP_TRY(check_algorithm(profile, options.algorithm));
        return describe_key(profile, options.type);
    }

    KeyRunsPlanner(KernelFactory& factory, const Element& key, const KeyRunsOptions& options)
        : device(&factory.device()),
          is_unsigned_(key.scalar == Scalar::unsigned_integer),
          gpu_count_(options.gpu_count),
          compaction_(factory, key_runs_job_of(key, options)) {}

    /// There may be one more offset than keys.
    [[nodiscard]] std::uint64_t max_count() const { return compaction_.tiles().capacity() - 1; }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const {
        return compaction_.tiles().scratch_size(count);
    }

    Result<void> check(const KeyRunsArguments& arguments) const {
        UPSWEEP_TRY(check_count(arguments.count, max_count()));
        UPSWEEP_TRY(
            check_declared("gpu_count", is_given(arguments.gpu_count), gpu_count_, "gpu_count"));
        if (arguments.bits) {
            UPSWEEP_TRY(check_bits(*arguments.bits));
        }
        const CompactionCall call = call_of(arguments);
        return check_ranges({
            reads("input", arguments.input, compaction_.element_bytes(arguments.count))
                .in_units_of(compaction_.unit_bytes()),
            writes("output", arguments.output, call.output.size)
                .in_units_of(compaction_.unit_bytes()),
            writes("scratch", arguments.scratch, scratch_size(arguments.count)),
            writes("run_count", arguments.run_count, word_bytes, "gpu_count"),
            writes("offsets", arguments.offsets, call.indices.size),
            reads("gpu_count", arguments.gpu_count, gpu_count_ ? word_bytes : 0),
        });
    }

    void plan(CommandSink& sink, const KeyRunsArguments& arguments) const {
        compaction_.plan(sink, call_of(arguments));
    }

    const DeviceBackend* device;

private:
    Result<void> check_bits(const BitRange& bits) const {
        const std::uint64_t key_bits = compaction_.element_bytes(1) * byte_bits;
        if (!is_unsigned_) {
            return invalid("bits", "only unsigned keys can be compared by some of their bits");
        }
        if (bits.low >= bits.high || bits.high > key_bits) {
            return invalid("bits", bits.low, " up to ", bits.high,
                           " is empty, or outside a key of ", key_bits, " bits");
        }
        return {};
    }

    [[nodiscard]] CompactionCall call_of(const KeyRunsArguments& arguments) const {
        CompactionCall call;
        call.count = arguments.count;
        call.tested = call.elements = arguments.input;
        call.output = part_of(arguments.output, 0, compaction_.element_bytes(arguments.count));
        call.indices = part_of(arguments.offsets, 0, bytes_of_words(arguments.count + 1));
        call.scratch = arguments.scratch;
        call.kept_count = arguments.run_count;
        call.gpu_count = arguments.gpu_count;
        call.key_mask = mask_of(arguments.bits);
        return call;
    }

    bool is_unsigned_;
    bool gpu_count_;
    Compaction compaction_;
};

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(KeyRuns, "upsweep key runs")

}  // namespace upsweep
