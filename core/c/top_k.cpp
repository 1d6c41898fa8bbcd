#include "upsweep/top_k.hpp"

#include "operation.hpp"

namespace upsweep::internal::c {

static TopKOptions convert(const upsweep_top_k_options& given, Fields& fields) {
    TopKOptions options;
    options.type = fields.type(given.type);
    options.payload_words = given.payload_words;
    options.descending = given.descending != 0;
    options.indices = given.indices != 0;
    return options;
}

static TopKArguments convert(const upsweep_top_k_arguments& given, Fields& fields) {
    auto arguments = common_arguments<TopKArguments>(given);
    arguments.k = given.k;
    arguments.shape = fields.list("shape", given.shape, given.rank);
    arguments.indices = Fields::range(given.indices);
    arguments.payload_input = Fields::range(given.payload_input);
    arguments.payload_output = Fields::range(given.payload_output);
    arguments.bits = Fields::bits(given.low_bit, given.high_bit);
    return arguments;
}

}  // namespace upsweep::internal::c

UPSWEEP_C_OPERATION(top_k, TopK)

uint64_t upsweep_top_k_scratch_size_for(const upsweep_top_k* top_k,
                                        const upsweep_top_k_arguments* arguments) {
    if (top_k == nullptr) {
        return 0;
    }
    const auto bytes = upsweep::internal::c::with_converted(
        "arguments", arguments, [top_k](const auto& converted) {
            return upsweep::Result<std::uint64_t>(top_k->operation.scratch_size(converted));
        });
    return bytes ? *bytes : 0;
}
