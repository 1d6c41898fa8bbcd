#pragma once

#include <private_volk.h>

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "upsweep/standalone.hpp"
#include "upsweep/vulkan.hpp"

namespace upsweep::standalone::detail {

/// volk keeps one set of instance functions. Hold this from `Instance::create` to their last use.
[[nodiscard]] std::unique_lock<std::mutex> lock_volk();

bool lists(const std::vector<VkExtensionProperties>& extensions, std::string_view name);

struct PhysicalDevice {
    vulkan::Adapter adapter;
    VkPhysicalDeviceProperties properties = {};
    DeviceInfo info;
    std::uint32_t queue_family = 0;
    std::uint32_t timestamp_bits = 0;
};

class Instance {
public:
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    Result<void> create(bool validate, std::vector<const char*> extensions);

    /// Those that can compute, GPUs first. Fails rather than be empty.
    [[nodiscard]] Result<std::vector<PhysicalDevice>> physical_devices() const;

    /// The first thing that validation reported since the last call.
    Result<void> take_report();

private:
    static VKAPI_ATTR VkBool32 VKAPI_CALL on_report(
        VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
        const VkDebugUtilsMessengerCallbackDataEXT* data, void* self);

    VkInstance instance_ = VK_NULL_HANDLE;
    PFN_vkDestroyInstance destroy_instance_ = nullptr;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger_ = nullptr;
    std::uint32_t api_version_ = VK_API_VERSION_1_0;
    std::mutex report_mutex_;
    std::string report_;
};

}  // namespace upsweep::standalone::detail
