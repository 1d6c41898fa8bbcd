#pragma once

#include "ops/reduce/reduction.hpp"
#include "ops/view.hpp"

namespace upsweep::internal {

/// What a call's shape, strides or segments make it need.
struct ReduceSizes {
    std::uint64_t results = 1;
    std::uint64_t input_bytes = 0;
    std::uint64_t output_bytes = 0;
};

inline Placement input_placement(const ReduceJob& job, const ReduceArguments& arguments) {
    return {arguments.input_strides, job.element.input};
}

/// Of a tensor whose axis has been checked.
inline Placement output_placement(const ReduceJob& job, const ReduceArguments& arguments) {
    return {arguments.output_strides, job.element.output,
            *find_axis(arguments.shape, arguments.axis)};
}

/// Refuses a wrong shape or wrong strides. The segments have been checked.
Result<ReduceSizes> sizes_of(const ReduceJob& job, const ReduceArguments& arguments);

}  // namespace upsweep::internal
