#include "upsweep/compact.hpp"

#include "operation.hpp"

namespace upsweep::internal::c {

static CompactOptions convert(const upsweep_compact_options& given, Fields& fields) {
    CompactOptions options;
    options.type = fields.type(given.type);
    options.keep = fields.choice<Keep>("keep", given.keep, UPSWEEP_KEEP_LESS_EQUAL);
    options.element_words = std::max(given.element_words, 1U);
    options.gpu_count = given.gpu_count != 0;
    options.algorithm = fields.algorithm(given.algorithm);
    options.byte_flags = given.byte_flags != 0;
    options.indices = given.indices != 0;
    options.written_count = given.written_count != 0;
    options.custom = given.custom;
    return options;
}

static CompactArguments convert(const upsweep_compact_arguments& given, Fields& fields) {
    auto arguments = common_arguments<CompactArguments>(given);
    arguments.gpu_count = Fields::range(given.gpu_count);
    arguments.kept_count = Fields::range(given.kept_count);
    arguments.flags = Fields::range(given.flags);
    arguments.operand = fields.value("operand", given.operand);
    arguments.indices = Fields::range(given.indices);
    if (fields.is_switched_on("capacity", given.has_capacity, given.capacity)) {
        arguments.capacity = given.capacity;
    }
    arguments.written_count = Fields::range(given.written_count);
    arguments.custom = fields.custom(given.custom);
    return arguments;
}

}  // namespace upsweep::internal::c

UPSWEEP_C_OPERATION(compact, Compact)
