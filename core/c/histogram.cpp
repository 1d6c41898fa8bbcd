#include "upsweep/histogram.hpp"

#include "operation.hpp"

namespace upsweep::internal::c {

static HistogramOptions convert(const upsweep_histogram_options& given, Fields& fields) {
    HistogramOptions options;
    options.bins = given.bins;
    options.type = fields.type(given.type);
    options.custom = given.custom;
    options.gpu_count = given.gpu_count != 0;
    options.offsets = given.offsets != 0;
    return options;
}

static HistogramArguments convert(const upsweep_histogram_arguments& given, Fields& fields) {
    auto arguments = common_arguments<HistogramArguments>(given);
    arguments.offsets = Fields::range(given.offsets);
    arguments.gpu_count = Fields::range(given.gpu_count);
    arguments.custom = fields.custom(given.custom);
    return arguments;
}

}  // namespace upsweep::internal::c

UPSWEEP_C_OPERATION(histogram, Histogram)
