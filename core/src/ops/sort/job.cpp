#include "ops/sort/job.hpp"

#include <algorithm>

#include "kernel/ranges.hpp"
#include "ops/argument_checks.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {
namespace {

constexpr std::uint32_t word_bits = 32;

Result<void> check_bits(const BitRange& bits, const SortJob& job) {
    if (job.key.scalar != Scalar::unsigned_integer) {
        return invalid("bits", "only unsigned keys can be sorted by a bit range");
    }
    if (bits.low >= bits.high || bits.high > byte_bits * job.key_bytes()) {
        return invalid("bits", "[", bits.low, ", ", bits.high, ") is empty or outside a key of ",
                       byte_bits * job.key_bytes(), " bits");
    }
    return {};
}

/// The bytes that a call uses of each range.
struct Sizes {
    Sizes(const SortJob& job, const SortCall& call) {
        const std::uint64_t count = call.count;
        const std::uint64_t kept = std::uint64_t{call.rows()} * call.kept;
        input = count * job.key_bytes();
        output = job.indices && !is_given(call.output) ? 0 : kept * job.key_bytes();
        payload_input = count * job.payload_bytes();
        payload_output = kept * job.payload_bytes();
        indices = job.indices ? bytes_of_words(kept) : 0;
        gpu_count = job.gpu_count ? word_bytes : 0;
        offsets = call.segments != 0 ? bytes_of_words(std::uint64_t{call.segments} + 1) : 0;
    }

    std::uint64_t input = 0;
    std::uint64_t output = 0;
    std::uint64_t payload_input = 0;
    std::uint64_t payload_output = 0;
    std::uint64_t indices = 0;
    std::uint64_t gpu_count = 0;
    std::uint64_t offsets = 0;
};

}  // namespace

Result<Element> SortJob::describe_key(const DeviceProfile& profile, Type type,
                                      std::uint32_t payload_words) {
    if (payload_words > max_element_words) {
        return invalid("payload_words", payload_words, " is more than 16");
    }
    return internal::describe_key(profile, type);
}

Parameters SortJob::order_parameters() const {
    Parameters kernel;
    const std::uint32_t infinity = key.scalar == Scalar::floating ? key.infinity() : 0;
    kernel.set_own(KeyParameters{key.scalar, key.words, infinity, descending});
    kernel.set_own(SortLineParameters{lines, false});
    return kernel;
}

Parameters SortJob::parameters() const {
    Parameters kernel = order_parameters();
    kernel.input_bits = kernel.output_bits = key.input.unit_bytes() * byte_bits;
    kernel.set_own(SortLineParameters{lines, truncates});
    return kernel;
}

BitRange SortJob::order(const std::optional<BitRange>& bits) const {
    const std::uint32_t key_bits = byte_bits * key_bytes();
    const std::uint32_t unused = word_bits * key.words - key_bits;
    const BitRange range = bits.value_or(BitRange{0, key_bits});
    return {range.low + unused, range.high + unused};
}

std::uint32_t mask_of(const BitRange& bits, std::uint32_t word) {
    const std::uint64_t mask = UINT64_MAX >> (2 * word_bits - (bits.high - bits.low)) << bits.low;
    return static_cast<std::uint32_t>(mask >> (word * word_bits));
}

void SortCall::split_into_rows(Span<std::uint64_t> shape) {
    if (!shape.empty() && count != 0) {
        length = kept = static_cast<std::uint32_t>(shape[shape.size() - 1]);
    }
}

Result<void> SortCall::check(const SortJob& job, std::uint64_t scratch_bytes) const {
    const bool has_payload = job.payload_words != 0;
    UPSWEEP_TRY(check_declared("gpu_count", is_given(gpu_count), job.gpu_count, "gpu_count"));
    UPSWEEP_TRY(
        check_declared("payload_input", is_given(payload_input), has_payload, "payload_words"));
    UPSWEEP_TRY(
        check_declared("payload_output", is_given(payload_output), has_payload, "payload_words"));
    UPSWEEP_TRY(check_declared("indices", is_given(indices), job.indices, "indices"));
    if (bits) {
        UPSWEEP_TRY(check_bits(*bits, job));
    }
    const Sizes bytes(job, *this);
    const std::uint32_t unit_bytes = job.key.input.unit_bytes();
    return check_ranges({
        reads("input", input, bytes.input).in_units_of(unit_bytes),
        writes("output", output, bytes.output, job.truncates ? "" : "input")
            .in_units_of(unit_bytes),
        writes("scratch", scratch, scratch_bytes),
        reads("payload_input", payload_input, bytes.payload_input),
        writes("payload_output", payload_output, bytes.payload_output,
               job.truncates ? "" : "payload_input"),
        writes("indices", indices, bytes.indices),
        reads("gpu_count", gpu_count, bytes.gpu_count),
        reads("segments.offsets", offsets, bytes.offsets),
    });
}

void SortCall::cut_ranges(const SortJob& job) {
    const Sizes bytes(job, *this);
    input = part_of(input, 0, bytes.input);
    output = part_of(output, 0, bytes.output);
    payload_input = part_of(payload_input, 0, bytes.payload_input);
    payload_output = part_of(payload_output, 0, bytes.payload_output);
    indices = part_of(indices, 0, bytes.indices);
    gpu_count = part_of(gpu_count, 0, bytes.gpu_count);
    offsets = part_of(offsets, 0, bytes.offsets);
}

}  // namespace upsweep::internal
