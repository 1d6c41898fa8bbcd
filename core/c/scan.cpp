#include "upsweep/scan.hpp"

#include "operation.hpp"

namespace upsweep::internal::c {

static ScanOptions convert(const upsweep_scan_options& given, Fields& fields) {
    ScanOptions options;
    options.type = fields.type(given.type);
    options.kind = fields.choice<Kind>("kind", given.kind, UPSWEEP_KIND_EXCLUSIVE);
    options.op = fields.op(given.op);
    options.custom = given.custom;
    options.layout = fields.layout(given.layout);
    options.reverse = given.reverse != 0;
    options.in_place = given.in_place != 0;
    options.gpu_count = given.gpu_count != 0;
    options.reproducible = given.reproducible != 0;
    options.algorithm = fields.algorithm(given.algorithm);
    options.output_type = fields.output_type(given.has_output_type, given.output_type);
    options.byte_flags = given.byte_flags != 0;
    options.strided = given.strided != 0;
    options.line_carries = given.line_carries != 0;
    options.monotone = given.monotone != 0;
    return options;
}

static ScanArguments convert(const upsweep_scan_arguments& given, Fields& fields) {
    auto arguments = common_arguments<ScanArguments>(given);
    arguments.gpu_count = Fields::range(given.gpu_count);
    arguments.initial = fields.initial(given.initial);
    arguments.total = Fields::range(given.total);
    arguments.heads = Fields::range(given.heads);
    arguments.resets = fields.list("resets", given.resets, given.reset_count);
    arguments.shape = fields.list("shape", given.shape, given.rank);
    arguments.axis = fields.axis(given.axis);
    arguments.input_strides = fields.strides("input_strides", given.input_strides, given.rank);
    arguments.output_strides = fields.strides("output_strides", given.output_strides, given.rank);
    arguments.segments = Fields::segments(given.segments);
    arguments.custom = fields.custom(given.custom);
    return arguments;
}

}  // namespace upsweep::internal::c

UPSWEEP_C_OPERATION(scan, Scan)

uint64_t upsweep_scan_max_segments(const upsweep_scan* scan) {
    return scan == nullptr ? 0 : scan->operation.max_segments();
}
