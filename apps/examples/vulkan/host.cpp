#include "host.hpp"

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace example {
namespace {

std::atomic<unsigned> report_count = 0;

VKAPI_ATTR VkBool32 VKAPI_CALL on_report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                         VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                         const VkDebugUtilsMessengerCallbackDataEXT* data,
                                         void* /*user*/) {
    std::fprintf(stderr, "%s\n", data->pMessage);
    ++report_count;
    return VK_FALSE;
}

}  // namespace

void fail(const char* cause) {
    std::fprintf(stderr, "Vulkan host: %s\n", cause);
    std::fflush(nullptr);
    std::_Exit(1);
}

void check(VkResult result, const char* call) {
    if (result != VK_SUCCESS) {
        fail((std::string(call) + " gave VkResult " + std::to_string(result)).c_str());
    }
}

unsigned validation_reports() {
    return report_count;
}

Host::Host(const HostOptions& options) : api_version(options.api_version) {
    create_instance(options.validate);
    choose_device();
    create_device(options);
}

Host::~Host() {
    vkDestroyDevice(device, nullptr);
    vkDestroyDebugUtilsMessengerEXT(instance, messenger_, nullptr);
    vkDestroyInstance(instance, nullptr);
}

void Host::create_instance(bool validate) {
    if (volkInitialize() != VK_SUCCESS) {
        fail("found no loader; the package libvulkan1 brings one");
    }
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                   VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT checks = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT};
    checks.enabledValidationFeatureCount = 1;
    checks.pEnabledValidationFeatures = &synchronization;
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO};
    application.apiVersion = api_version;
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    info.pNext = validate ? &checks : nullptr;
    info.pApplicationInfo = &application;
    info.enabledLayerCount = validate ? 1 : 0;
    info.ppEnabledLayerNames = &layer;
    info.enabledExtensionCount = validate ? 2 : 1;
    info.ppEnabledExtensionNames = extensions.data();
    if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) {
        fail("no instance; it needs packages like mesa-vulkan-drivers and vulkan-validationlayers");
    }
    volkLoadInstance(instance);

    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT};
    messenger.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    messenger.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
    messenger.pfnUserCallback = on_report;
    check(vkCreateDebugUtilsMessengerEXT(instance, &messenger, nullptr, &messenger_),
          "vkCreateDebugUtilsMessengerEXT");
}

void Host::choose_device() {
    std::array<VkPhysicalDevice, 16> devices = {};
    std::uint32_t count = devices.size();
    if (vkEnumeratePhysicalDevices(instance, &count, devices.data()) < 0 || count == 0) {
        fail("found no device; the package mesa-vulkan-drivers brings one");
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        VkPhysicalDeviceProperties properties = {};
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        physical_device = devices[i];
        if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) {
            break;
        }
    }
    std::array<VkQueueFamilyProperties, 16> families = {};
    count = families.size();
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families.data());
    const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while ((families[queue_family].queueFlags & both) != both) {
        if (++queue_family == count) {
            fail("no queue can both draw and compute");
        }
    }
}

void Host::create_device(const HostOptions& options) {
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
    VkPhysicalDeviceFeatures core = {};
    std::vector<const char*> extensions;
    if (options.enable_features) {
        core.occlusionQueryPrecise = VK_TRUE;
        // [recommend]
        const auto recommended = upsweep::vulkan::recommended_features(
            {vkGetInstanceProcAddr, instance, physical_device, api_version});
        if (recommended) {
            features = *recommended;
        }
        // [/recommend]
    }
    core.shaderFloat64 = features.f64 ? VK_TRUE : VK_FALSE;
    if (features.push_descriptors) {
        extensions.push_back(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME);
    }
    VkPhysicalDeviceSubgroupSizeControlFeaturesEXT size_control = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT, nullptr, VK_TRUE,
        VK_TRUE};
    if (features.subgroup_size_control) {
        extensions.push_back(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
        info.pNext = &size_control;
    }
    VkPhysicalDeviceConditionalRenderingFeaturesEXT conditional = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CONDITIONAL_RENDERING_FEATURES_EXT,
        features.subgroup_size_control ? &size_control : nullptr, VK_TRUE};
    if (options.conditional_rendering) {
        extensions.push_back(VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME);
        info.pNext = &conditional;
    }

    const float priority = 1.0F;
    const VkDeviceQueueCreateInfo queues = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queue_family, 1, &priority};
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &queues;
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();
    info.pEnabledFeatures = &core;
    check(vkCreateDevice(physical_device, &info, nullptr, &device), "vkCreateDevice");
    vkGetDeviceQueue(device, queue_family, 0, &queue);
    volkLoadDeviceTable(&functions, device);
}

VkDeviceMemory Host::allocate(const VkMemoryRequirements& needs,
                              VkMemoryPropertyFlags flags) const {
    VkPhysicalDeviceMemoryProperties properties = {};
    vkGetPhysicalDeviceMemoryProperties(physical_device, &properties);
    for (std::uint32_t type = 0; type < properties.memoryTypeCount; ++type) {
        if (((needs.memoryTypeBits >> type) & 1U) != 0 &&
            (properties.memoryTypes[type].propertyFlags & flags) == flags) {
            const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr,
                                               needs.size, type};
            VkDeviceMemory memory = VK_NULL_HANDLE;
            check(vkAllocateMemory(device, &info, nullptr, &memory), "vkAllocateMemory");
            return memory;
        }
    }
    fail("no memory type fits");
}

Buffer::Buffer(const Host& host, VkDeviceSize bytes, VkBufferUsageFlags usage)
    : device_(host.device), bytes_(bytes) {
    if (bytes == 0) {
        return;
    }
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, bytes,
                                     usage};
    check(vkCreateBuffer(device_, &info, nullptr, &buffer_), "vkCreateBuffer");
    VkMemoryRequirements needs = {};
    vkGetBufferMemoryRequirements(device_, buffer_, &needs);
    memory_ = host.allocate(
        needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device_, buffer_, memory_, 0), "vkBindBufferMemory");
    check(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_), "vkMapMemory");
    std::memset(mapped_, 0, static_cast<std::size_t>(bytes));
}

Buffer::~Buffer() {
    vkDestroyBuffer(device_, buffer_, nullptr);
    vkFreeMemory(device_, memory_, nullptr);
}

Commands::Commands(const Host& host) : host_(host) {
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0,
                                          host.queue_family};
    check(vkCreateCommandPool(host.device, &pool, nullptr, &pool_), "vkCreateCommandPool");
    const VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                nullptr, pool_, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(host.device, &buffer, &buffer_), "vkAllocateCommandBuffers");
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr,
                                     VK_FENCE_CREATE_SIGNALED_BIT};
    check(vkCreateFence(host.device, &fence, nullptr, &fence_), "vkCreateFence");
}

Commands::~Commands() {
    vkDestroyFence(host_.device, fence_, nullptr);
    vkDestroyCommandPool(host_.device, pool_, nullptr);
}

VkCommandBuffer Commands::begin() {
    check(vkResetCommandPool(host_.device, pool_, 0), "vkResetCommandPool");
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(buffer_, &info), "vkBeginCommandBuffer");
    return buffer_;
}

void Commands::end() {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                     VK_ACCESS_SHADER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(buffer_, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &barrier, 0, nullptr, 0, nullptr);
    check(vkEndCommandBuffer(buffer_), "vkEndCommandBuffer");
}

void Commands::submit() {
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO};
    info.commandBufferCount = 1;
    info.pCommandBuffers = &buffer_;
    check(vkResetFences(host_.device, 1, &fence_), "vkResetFences");
    check(vkQueueSubmit(host_.queue, 1, &info, fence_), "vkQueueSubmit");
}

void Commands::wait() {
    check(vkWaitForFences(host_.device, 1, &fence_, VK_TRUE, UINT64_MAX), "vkWaitForFences");
}

}  // namespace example
