#include "upsweep/key_runs.hpp"

#include "operation.hpp"

namespace upsweep::internal::c {

static KeyRunsOptions convert(const upsweep_key_runs_options& given, Fields& fields) {
    KeyRunsOptions options;
    options.type = fields.type(given.type);
    options.gpu_count = given.gpu_count != 0;
    options.algorithm = fields.algorithm(given.algorithm);
    return options;
}

static KeyRunsArguments convert(const upsweep_key_runs_arguments& given, Fields& /*fields*/) {
    auto arguments = common_arguments<KeyRunsArguments>(given);
    arguments.run_count = Fields::range(given.run_count);
    arguments.offsets = Fields::range(given.offsets);
    arguments.bits = Fields::bits(given.low_bit, given.high_bit);
    arguments.gpu_count = Fields::range(given.gpu_count);
    return arguments;
}

}  // namespace upsweep::internal::c

UPSWEEP_C_OPERATION(key_runs, KeyRuns)
