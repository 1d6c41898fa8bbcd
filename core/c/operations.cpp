#include "upsweep/internal/c_api.hpp"
#include "upsweep/upsweep.hpp"

namespace upsweep::internal::c {
namespace {

/// Turns fields into their C++ types, and keeps the first refusal.
class Fields {
public:
    /// C's constants have the values of the enumerators. `last` is the highest of them.
    template <typename Enum>
    Enum choice(const char* name, std::uint32_t value, std::uint32_t last) {
        if (value > last) {
            refuse(invalid(name, value, " is none of its constants"));
            return {};
        }
        return static_cast<Enum>(value);
    }

    Type type(std::uint32_t value) { return choice<Type>("type", value, UPSWEEP_TYPE_VEC4); }
    Op op(std::uint32_t value) { return choice<Op>("op", value, UPSWEEP_OP_AFFINE2D); }
    Algorithm algorithm(std::uint32_t value) {
        return choice<Algorithm>("algorithm", value, UPSWEEP_ALGORITHM_ONE_WORKGROUP);
    }

    Span<std::uint64_t> list(const char* name, const std::uint64_t* items, std::size_t size) {
        if (items == nullptr && size != 0) {
            refuse(invalid(name, "is null, and its length is ", size));
        }
        return {items, size};
    }

    Value value(const char* name, const upsweep_value& given) {
        if ((given.data == nullptr) != (given.bytes == 0)) {
            refuse(invalid(name, "needs both data and bytes, or neither"));
        }
        return given.data == nullptr ? Value() : Value(given.data, given.bytes);
    }

    Initial initial(const upsweep_initial& given) {
        const Value on_cpu = value("initial", given.value);
        const Range on_gpu = range(given.range);
        if (on_gpu.buffer == 0 && on_gpu.size == 0) {
            return on_cpu.bytes() == 0 ? Initial() : on_cpu;
        }
        if (on_cpu.bytes() != 0) {
            refuse(invalid("initial", "has both a value and a range"));
        }
        return on_gpu;
    }

    static Range range(const upsweep_range& given) {
        return {given.buffer, given.offset, given.size};
    }

    [[nodiscard]] const Result<void>& status() const { return status_; }

private:
    void refuse(Error error) {
        if (status_) {
            status_ = std::move(error);
        }
    }

    Result<void> status_;
};

ScanOptions convert(const upsweep_scan_options& given, Fields& fields) {
    ScanOptions options;
    options.type = fields.type(given.type);
    options.kind = fields.choice<Kind>("kind", given.kind, UPSWEEP_KIND_EXCLUSIVE);
    options.op = fields.op(given.op);
    options.custom = given.custom;
    options.layout = fields.choice<Layout>("layout", given.layout, UPSWEEP_LAYOUT_TENSOR_AXIS);
    options.reverse = given.reverse != 0;
    options.in_place = given.in_place != 0;
    options.gpu_count = given.gpu_count != 0;
    options.reproducible = given.reproducible != 0;
    options.algorithm = fields.algorithm(given.algorithm);
    return options;
}

ReduceOptions convert(const upsweep_reduce_options& given, Fields& fields) {
    ReduceOptions options;
    options.type = fields.type(given.type);
    options.op = fields.op(given.op);
    options.custom = given.custom;
    options.gpu_count = given.gpu_count != 0;
    return options;
}

CompactOptions convert(const upsweep_compact_options& given, Fields& fields) {
    CompactOptions options;
    options.type = fields.type(given.type);
    options.keep = fields.choice<Keep>("keep", given.keep, UPSWEEP_KEEP_GREATER_EQUAL);
    options.element_words = std::max(given.element_words, 1U);
    options.gpu_count = given.gpu_count != 0;
    options.algorithm = fields.algorithm(given.algorithm);
    return options;
}

SortOptions convert(const upsweep_sort_options& given, Fields& fields) {
    SortOptions options;
    options.type = fields.type(given.type);
    options.payload_words = given.payload_words;
    options.descending = given.descending != 0;
    options.gpu_count = given.gpu_count != 0;
    options.algorithm = fields.algorithm(given.algorithm);
    return options;
}

template <typename Arguments, typename Given>
Arguments common_arguments(const Given& given) {
    Arguments arguments;
    arguments.input = Fields::range(given.input);
    arguments.output = Fields::range(given.output);
    arguments.count = given.count;
    arguments.scratch = Fields::range(given.scratch);
    arguments.gpu_count = Fields::range(given.gpu_count);
    return arguments;
}

ScanArguments convert(const upsweep_scan_arguments& given, Fields& fields) {
    auto arguments = common_arguments<ScanArguments>(given);
    arguments.initial = fields.initial(given.initial);
    arguments.total = Fields::range(given.total);
    arguments.heads = Fields::range(given.heads);
    arguments.resets = fields.list("resets", given.resets, given.reset_count);
    arguments.shape = fields.list("shape", given.shape, given.rank);
    arguments.axis = given.axis;
    return arguments;
}

ReduceArguments convert(const upsweep_reduce_arguments& given, Fields& fields) {
    auto arguments = common_arguments<ReduceArguments>(given);
    arguments.initial = fields.initial(given.initial);
    return arguments;
}

CompactArguments convert(const upsweep_compact_arguments& given, Fields& fields) {
    auto arguments = common_arguments<CompactArguments>(given);
    arguments.kept_count = Fields::range(given.kept_count);
    arguments.flags = Fields::range(given.flags);
    arguments.operand = fields.value("operand", given.operand);
    return arguments;
}

SortArguments convert(const upsweep_sort_arguments& given, Fields& /*fields*/) {
    auto arguments = common_arguments<SortArguments>(given);
    arguments.payload_input = Fields::range(given.payload_input);
    arguments.payload_output = Fields::range(given.payload_output);
    if (given.low_bit != 0 || given.high_bit != 0) {
        arguments.bits = BitRange{given.low_bit, given.high_bit};
    }
    return arguments;
}

/// Calls `use` with the C++ form of a caller's struct.
template <typename Given, typename Use>
auto with_converted(const char* name, const Given* given, const Use& use)
    -> decltype(use(convert(*given, std::declval<Fields&>()))) {
    const Result<Given> copy = read(name, given);
    UPSWEEP_TRY(copy);
    Fields fields;
    const auto converted = convert(*copy, fields);
    UPSWEEP_TRY(fields.status());
    return use(converted);
}

template <typename Handle, typename Options>
upsweep_status create_operation(const char* name, const upsweep_device* device,
                                const Options* options, Handle** handle) {
    using Operation = decltype(Handle::operation);
    return create<Handle>(name, handle, [&]() -> Result<Operation> {
        if (device == nullptr) {
            return null("device");
        }
        return with_converted("options", options, [device](const auto& converted) {
            return Operation::create(device->get(), converted);
        });
    });
}

template <typename Handle, typename Arguments>
Result<void> check(const char* name, const Handle* handle, const Arguments* arguments) {
    if (handle == nullptr) {
        return null(name);
    }
    return with_converted("arguments", arguments, [handle](const auto& converted) {
        return handle->operation.check(converted);
    });
}

template <typename Handle, typename Arguments>
Result<void> record(const char* name, const Handle* handle, upsweep_encoder* encoder,
                    const Arguments* arguments) {
    if (handle == nullptr || encoder == nullptr) {
        return null(handle == nullptr ? name : "encoder");
    }
    return with_converted("arguments", arguments, [handle, encoder](const auto& converted) {
        return handle->operation.record(encoder->get(), converted);
    });
}

}  // namespace
}  // namespace upsweep::internal::c

namespace c = upsweep::internal::c;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a part of names.
#define UPSWEEP_C_OPERATION(name, Operation)                                                     \
    struct upsweep_##name {                                                                      \
        upsweep::Operation operation;                                                            \
    };                                                                                           \
    upsweep_status upsweep_##name##_create(const upsweep_device* device,                         \
                                           const upsweep_##name##_options* options,              \
                                           upsweep_##name** name) {                              \
        return c::create_operation(#name, device, options, name);                                \
    }                                                                                            \
    uint64_t upsweep_##name##_max_count(const upsweep_##name* name) {                            \
        return name == nullptr ? 0 : name->operation.max_count();                                \
    }                                                                                            \
    uint64_t upsweep_##name##_scratch_size(const upsweep_##name* name, uint64_t count) {         \
        return name == nullptr ? 0 : name->operation.scratch_size(count);                        \
    }                                                                                            \
    upsweep_status upsweep_##name##_check(const upsweep_##name* name,                            \
                                          const upsweep_##name##_arguments* arguments) {         \
        return c::report(c::check(#name, name, arguments));                                      \
    }                                                                                            \
    upsweep_status upsweep_##name##_record(const upsweep_##name* name, upsweep_encoder* encoder, \
                                           const upsweep_##name##_arguments* arguments) {        \
        return c::report(c::record(#name, name, encoder, arguments));                            \
    }                                                                                            \
    void upsweep_##name##_destroy(upsweep_##name* name) {                                        \
        delete name;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

UPSWEEP_C_OPERATION(scan, Scan)
UPSWEEP_C_OPERATION(reduce, Reduce)
UPSWEEP_C_OPERATION(compact, Compact)
UPSWEEP_C_OPERATION(sort, Sort)
