#pragma once

#include <string_view>

#include "upsweep/internal/backend.hpp"

/// Recognises GPUs and drivers by what they call themselves, under ANGLE and zink too.
namespace upsweep::internal {

/// `names` holds the vendor's and the device's.
DeviceClass family_named(std::string_view names);

/// `names` holds the vendor's, the device's and the driver's.
DriverIdentity driver_named(DeviceClass family, std::string_view names);

const char* name_of(DeviceClass family);

}  // namespace upsweep::internal
