#pragma once

#include <initializer_list>

#include "ops/argument_checks.hpp"

/// The checks of what a call gives the host's own loads and stores.
namespace upsweep::internal {

/// Refuses a range whose place a function of the host's has taken.
Result<void> check_replaced(const char* name, const Range& range, bool is_replaced,
                            const char* function);

/// As `check_ranges`, for the call's ranges and the host's buffers together. It also refuses
/// buffers and constants that the file does not declare, or that its functions cannot do with. A
/// call with no elements needs no buffers.
Result<void> check_ranges(std::initializer_list<RangeUse> uses, const CustomUse& custom,
                          const CustomArguments& given, const DeviceBackend& device,
                          std::uint64_t count);

}  // namespace upsweep::internal
