#include "upsweep/reduce.hpp"

#include "operation.hpp"

namespace upsweep::internal::c {

static ReduceOptions convert(const upsweep_reduce_options& given, Fields& fields) {
    ReduceOptions options;
    options.type = fields.type(given.type);
    options.op = fields.op(given.op);
    options.custom = given.custom;
    options.gpu_count = given.gpu_count != 0;
    options.output_type = fields.output_type(given.has_output_type, given.output_type);
    options.layout = fields.layout(given.layout);
    options.strided = given.strided != 0;
    return options;
}

static ReduceArguments convert(const upsweep_reduce_arguments& given, Fields& fields) {
    auto arguments = common_arguments<ReduceArguments>(given);
    arguments.gpu_count = Fields::range(given.gpu_count);
    arguments.initial = fields.initial(given.initial);
    arguments.shape = fields.list("shape", given.shape, given.rank);
    arguments.axis = fields.axis(given.axis);
    arguments.input_strides = fields.strides("input_strides", given.input_strides, given.rank);
    arguments.output_strides =
        fields.strides("output_strides", given.output_strides, given.rank, 1);
    arguments.segments = Fields::segments(given.segments);
    arguments.indices = Fields::range(given.indices);
    arguments.custom = fields.custom(given.custom);
    return arguments;
}

}  // namespace upsweep::internal::c

UPSWEEP_C_OPERATION(reduce, Reduce)

uint64_t upsweep_reduce_max_segments(const upsweep_reduce* reduce) {
    return reduce == nullptr ? 0 : reduce->operation.max_segments();
}
