#pragma once

#include "upsweep/internal/backend.hpp"

namespace upsweep::internal {

/// Hands the driver all requests at once. Where compiling in parallel can crash, it gets one at a
/// time, from one thread of the process at a time.
Result<Kernels> compile_kernels(const DeviceBackend& device, Span<KernelRequest> requests);

}  // namespace upsweep::internal
