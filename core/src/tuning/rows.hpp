#pragma once

#include "upsweep/internal/tuning.hpp"

namespace upsweep::internal {

const Tuning& amd_tuning();
const Tuning& adreno_tuning();
const Tuning& apple_tuning();
const Tuning& cpu_tuning();
const Tuning& intel_tuning();
const Tuning& mali_tuning(const Capabilities& device);
const Tuning& nvidia_tuning(const DeviceProfile& device);
const Tuning& powervr_tuning();
const Tuning& xclipse_tuning();

}  // namespace upsweep::internal
