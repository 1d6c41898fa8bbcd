#pragma once

#include <vulkan/vulkan_core.h>

#include "upsweep/internal/backend.hpp"

namespace upsweep::internal {

/// What a physical device says of itself and of its driver.
struct AdapterNames {
    VkPhysicalDeviceProperties properties = {};
    /// Zero on a Vulkan 1.0 instance, and on a driver without VK_KHR_driver_properties.
    VkPhysicalDeviceDriverPropertiesKHR driver = {};
    bool portability_subset = false;
};

/// A profile with only the device's family and its driver.
DeviceProfile recognise(const AdapterNames& names);

}  // namespace upsweep::internal
