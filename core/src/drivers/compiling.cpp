#include "drivers/compiling.hpp"

#include <mutex>

#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {

Result<Kernels> compile_kernels(const DeviceBackend& device, Span<KernelRequest> requests) {
    if (!has_fault(device.profile(), DriverFault::parallel_compile_crash)) {
        return device.create_kernels(requests);
    }
    static std::mutex compiling;
    const std::scoped_lock lock(compiling);
    Kernels kernels;
    for (const KernelRequest& request : requests) {
        Result<Kernels> one = device.create_kernels({&request, 1});
        UPSWEEP_TRY(one);
        kernels.push_back(std::move(one->front()));
    }
    return kernels;
}

}  // namespace upsweep::internal
