#pragma once

#include "fields.hpp"

/// What the C functions of all operations share. Each operation has a file of its own, so that a
/// host links only what it calls. That file defines `convert` for its options and its arguments.
namespace upsweep::internal::c {

template <typename Arguments, typename Given>
Arguments common_arguments(const Given& given) {
    Arguments arguments;
    arguments.input = Fields::range(given.input);
    arguments.output = Fields::range(given.output);
    arguments.count = given.count;
    arguments.scratch = Fields::range(given.scratch);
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

}  // namespace upsweep::internal::c

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a part of names.
#define UPSWEEP_C_OPERATION(name, Operation)                                                      \
    struct upsweep_##name {                                                                       \
        upsweep::Operation operation;                                                             \
    };                                                                                            \
    upsweep_status upsweep_##name##_create(const upsweep_device* device,                          \
                                           const upsweep_##name##_options* options,               \
                                           upsweep_##name** name) {                               \
        return upsweep::internal::c::create_operation(#name, device, options, name);              \
    }                                                                                             \
    uint64_t upsweep_##name##_max_count(const upsweep_##name* name) {                             \
        return name == nullptr ? 0 : name->operation.max_count();                                 \
    }                                                                                             \
    uint64_t upsweep_##name##_scratch_size(const upsweep_##name* name, uint64_t count) {          \
        return name == nullptr ? 0 : name->operation.scratch_size(count);                         \
    }                                                                                             \
    upsweep_status upsweep_##name##_check(const upsweep_##name* name,                             \
                                          const upsweep_##name##_arguments* arguments) {          \
        return upsweep::internal::c::report(upsweep::internal::c::check(#name, name, arguments)); \
    }                                                                                             \
    upsweep_status upsweep_##name##_record(const upsweep_##name* name, upsweep_encoder* encoder,  \
                                           const upsweep_##name##_arguments* arguments) {         \
        return upsweep::internal::c::report(                                                      \
            upsweep::internal::c::record(#name, name, encoder, arguments));                       \
    }                                                                                             \
    void upsweep_##name##_destroy(upsweep_##name* name) {                                         \
        delete name;                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)
