#pragma once

#include <cstdint>

#include "upsweep/upsweep.hpp"
#include "verify/case.hpp"

/// What a case says of a call's arguments: all but its ranges and its values. They point into the
/// case, which must outlive them.
namespace upsweep::verify {

/// Set only for a tensor.
inline Settable<std::int32_t> axis_of(Layout layout, const Case& call) {
    return layout == Layout::tensor_axis ? Settable(call.axis) : Settable<std::int32_t>();
}

inline ScanArguments arguments_of(const ScanOptions& options, const Case& call) {
    return {.count = call.count,
            .resets = call.resets,
            .shape = call.shape,
            .axis = axis_of(options.layout, call),
            .input_strides = call.input_strides,
            .output_strides = call.output_strides};
}

inline ReduceArguments arguments_of(const ReduceOptions& options, const Case& call) {
    return {.count = call.count,
            .shape = call.shape,
            .axis = axis_of(options.layout, call),
            .input_strides = call.input_strides,
            .output_strides = call.output_strides};
}

inline CompactArguments arguments_of(const CompactOptions& /*options*/, const Case& call) {
    return {.count = call.count, .capacity = call.capacity};
}

inline KeyRunsArguments arguments_of(const KeyRunsOptions& /*options*/, const Case& call) {
    return {.count = call.count, .bits = call.bits};
}

inline HistogramArguments arguments_of(const HistogramOptions& /*options*/, const Case& call) {
    return {.count = call.count};
}

inline SortArguments arguments_of(const SortOptions& /*options*/, const Case& call) {
    return {.count = call.count, .bits = call.bits, .shape = call.shape};
}

inline TopKArguments arguments_of(const TopKOptions& /*options*/, const Case& call) {
    return {.count = call.count, .k = call.k, .shape = call.shape, .bits = call.bits};
}

}  // namespace upsweep::verify
