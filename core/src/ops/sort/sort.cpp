#include "upsweep/sort.hpp"

#include "kernel/ranges.hpp"
#include "ops/argument_checks.hpp"
#include "ops/operation.hpp"
#include "ops/sort/planner.hpp"

namespace upsweep {
namespace internal {
namespace {

Result<void> check_bits(const BitRange& bits, const Element& key) {
    if (key.scalar != Scalar::unsigned_integer) {
        return invalid("bits", "only unsigned keys can be sorted by a bit range");
    }
    if (bits.low >= bits.high || bits.high > 32 * key.words) {
        return invalid("bits", "[", bits.low, ", ", bits.high, ") is empty or outside a key of ",
                       32 * key.words, " bits");
    }
    return {};
}

}  // namespace

Result<Element> SortPlanner::validate(const DeviceProfile& profile, const SortOptions& options) {
    if (options.type < Type::u32 || options.type > Type::u64) {
        return unsupported("type", "keys are u32, i32, f32 or u64");
    }
    if (options.payload_words > max_element_words) {
        return invalid("payload_words", options.payload_words, " is more than 16");
    }
    if (options.algorithm == Algorithm::one_workgroup) {
        return unsupported("algorithm",
                           "one_workgroup is for scans and compactions, not for sorts");
    }
    UPSWEEP_TRY(check_algorithm(profile, options.algorithm));
    return describe_element(profile, options.type);
}

Result<void> SortPlanner::check(const SortArguments& arguments) const {
    const std::uint64_t count = arguments.count;
    const bool has_payload = options_.payload_words != 0;
    UPSWEEP_TRY(check_count(count, max_count()));
    UPSWEEP_TRY(check_declared("gpu_count", is_given(arguments.gpu_count), options_.gpu_count,
                               "gpu_count"));
    UPSWEEP_TRY(check_declared("payload_input", is_given(arguments.payload_input), has_payload,
                               "payload_words"));
    UPSWEEP_TRY(check_declared("payload_output", is_given(arguments.payload_output), has_payload,
                               "payload_words"));
    if (arguments.bits) {
        UPSWEEP_TRY(check_bits(*arguments.bits, key_));
    }
    return check_ranges({
        reads("input", arguments.input, count * key_.bytes()),
        writes("output", arguments.output, count * key_.bytes(), "input"),
        writes("scratch", arguments.scratch, scratch_size(count)),
        reads("payload_input", arguments.payload_input, count * payload_bytes()),
        writes("payload_output", arguments.payload_output, count * payload_bytes(),
               "payload_input"),
        reads("gpu_count", arguments.gpu_count, options_.gpu_count ? word_bytes : 0),
    });
}

Explanation explain(const Sort& sort, std::uint64_t /*count*/) {
    return Access::planner(sort).explain();
}

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Sort, "upsweep sort")

}  // namespace upsweep
