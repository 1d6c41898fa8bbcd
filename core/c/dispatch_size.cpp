#include "upsweep/dispatch_size.hpp"

#include "operation.hpp"

namespace upsweep::internal::c {

static DispatchSizeOptions convert(const upsweep_dispatch_size_options& given, Fields& /*fields*/) {
    DispatchSizeOptions options;
    options.items_per_workgroup = std::max(given.items_per_workgroup, 1U);
    return options;
}

static DispatchSizeArguments convert(const upsweep_dispatch_size_arguments& given,
                                     Fields& /*fields*/) {
    DispatchSizeArguments arguments;
    arguments.gpu_count = Fields::range(given.gpu_count);
    arguments.output = Fields::range(given.output);
    arguments.count = given.count;
    return arguments;
}

}  // namespace upsweep::internal::c

UPSWEEP_C_OPERATION(dispatch_size, DispatchSize)
