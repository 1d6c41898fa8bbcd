#include "instance.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "system.hpp"
#include "upsweep/internal/vulkan_objects.hpp"

namespace upsweep::standalone::detail {
namespace {

using internal::check_vk;
using internal::enumerate;
using internal::vk_struct;

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

Error missing(const char* what, const char* remedy) {
    return internal::make_error(ErrorCode::unavailable, "vulkan", "found no ", what, "; ", remedy);
}

Error no_driver() {
    return missing("driver with a device that can compute", advice().vulkan_driver);
}

bool load_loader() {
    const GlProcedure entry = find_vulkan();
    if (entry != nullptr) {
        volkInitializeCustom(reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry));
    }
    return entry != nullptr;
}

Result<void> check_creation(VkResult result, bool validate) {
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        return no_driver();
    }
    if (result == VK_ERROR_LAYER_NOT_PRESENT && validate) {
        return missing("validation layer", advice().validation_layer);
    }
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
        return internal::unsupported("extensions", "the Vulkan instance lacks one of them");
    }
    return check_vk(result, "vkCreateInstance");
}

std::string driver_of(const PhysicalDevice& device) {
    if (std::min(device.adapter.api_version, device.properties.apiVersion) < VK_API_VERSION_1_2) {
        return "version " + std::to_string(device.properties.driverVersion);
    }
    auto driver = vk_struct<VkPhysicalDeviceDriverProperties>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
    auto properties =
        vk_struct<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
    properties.pNext = &driver;
    vkGetPhysicalDeviceProperties2(device.adapter.physical_device, &properties);
    const std::string details = driver.driverInfo;
    return driver.driverName + (details.empty() ? "" : " " + details);
}

std::optional<PhysicalDevice> describe(const vulkan::Adapter& adapter) {
    const auto families = enumerate<VkQueueFamilyProperties>(
        vkGetPhysicalDeviceQueueFamilyProperties, adapter.physical_device);
    const auto first_with = [&](VkQueueFlags flags) {
        return std::find_if(families.begin(), families.end(), [&](const auto& family) {
            return (family.queueFlags & flags) == flags;
        });
    };
    auto family = first_with(VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT);
    if (family == families.end()) {
        family = first_with(VK_QUEUE_COMPUTE_BIT);
    }
    if (family == families.end()) {
        return std::nullopt;
    }
    PhysicalDevice device;
    device.adapter = adapter;
    device.queue_family = static_cast<std::uint32_t>(family - families.begin());
    device.timestamp_bits = family->timestampValidBits;
    vkGetPhysicalDeviceProperties(adapter.physical_device, &device.properties);
    const std::uint32_t version = device.properties.apiVersion;
    device.info = {device.properties.deviceName, driver_of(device),
                   std::to_string(VK_API_VERSION_MAJOR(version)) + "." +
                       std::to_string(VK_API_VERSION_MINOR(version))};
    return device;
}

int rank_of(const PhysicalDevice& device) {
    switch (device.properties.deviceType) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
            return 0;
        case VK_PHYSICAL_DEVICE_TYPE_CPU:
            return 2;
        default:
            return 1;
    }
}

}  // namespace

std::unique_lock<std::mutex> lock_volk() {
    static std::mutex mutex;
    return std::unique_lock(mutex);
}

bool lists(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::any_of(extensions.begin(), extensions.end(),
                       [&](const auto& extension) { return extension.extensionName == name; });
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        destroy_messenger_(instance_, messenger_, nullptr);
    }
    if (instance_ != VK_NULL_HANDLE) {
        destroy_instance_(instance_, nullptr);
    }
}

Result<void> Instance::create(bool validate, std::vector<const char*> extensions) {
    static const bool has_loader = load_loader();
    if (!has_loader) {
        return missing("loader", advice().vulkan_loader);
    }
    api_version_ = std::min(volkGetInstanceVersion(), VK_API_VERSION_1_3);
    auto application = vk_struct<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.pEngineName = "upsweep";
    application.apiVersion = api_version_;

    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    auto checks = vk_struct<VkValidationFeaturesEXT>(VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT);
    checks.enabledValidationFeatureCount = 1;
    checks.pEnabledValidationFeatures = &synchronization;

    auto info = vk_struct<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    info.pApplicationInfo = &application;
    if (validate) {
        info.pNext = &checks;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &validation_layer;
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    // The loader hides drivers such as MoltenVK unless asked. Without the loader, nothing is
    // hidden.
    if (lists(enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr),
              VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    }
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();
    VkInstance instance = VK_NULL_HANDLE;
    UPSWEEP_TRY(check_creation(vkCreateInstance(&info, nullptr, &instance), validate));
    volkLoadInstanceOnly(instance);
    instance_ = instance;
    destroy_instance_ = vkDestroyInstance;
    if (!validate) {
        return {};
    }

    auto messenger = vk_struct<VkDebugUtilsMessengerCreateInfoEXT>(
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT);
    messenger.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    messenger.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
    messenger.pfnUserCallback = on_report;
    messenger.pUserData = this;
    destroy_messenger_ = vkDestroyDebugUtilsMessengerEXT;
    return check_vk(vkCreateDebugUtilsMessengerEXT(instance_, &messenger, nullptr, &messenger_),
                    "vkCreateDebugUtilsMessengerEXT");
}

Result<std::vector<PhysicalDevice>> Instance::physical_devices() const {
    std::vector<PhysicalDevice> devices;
    for (VkPhysicalDevice handle :
         enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_)) {
        if (auto device = describe({vkGetInstanceProcAddr, instance_, handle, api_version_})) {
            devices.push_back(std::move(*device));
        }
    }
    if (devices.empty()) {
        return no_driver();
    }
    std::stable_sort(devices.begin(), devices.end(),
                     [](const auto& a, const auto& b) { return rank_of(a) < rank_of(b); });
    return devices;
}

Result<void> Instance::take_report() {
    const std::lock_guard lock(report_mutex_);
    if (report_.empty()) {
        return {};
    }
    std::string report = std::exchange(report_, {});
    std::replace(report.begin(), report.end(), '\n', ' ');
    return internal::make_error(ErrorCode::failed, "validation", report);
}

VkBool32 Instance::on_report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                             VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                             const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
    auto& instance = *static_cast<Instance*>(self);
    const std::lock_guard lock(instance.report_mutex_);
    if (instance.report_.empty()) {
        instance.report_ = data->pMessage;
    }
    return VK_FALSE;
}

}  // namespace upsweep::standalone::detail
