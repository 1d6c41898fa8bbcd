// The first device and its first queue family. The process's end frees the handles.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include <upsweep/vulkan.hpp>

inline void expect(VkResult result) {
    if (result < VK_SUCCESS) {
        std::fprintf(stderr, "Vulkan error %d\n", result);
        std::exit(EXIT_FAILURE);
    }
}

template <typename Struct>
Struct make(VkStructureType type) {
    Struct value = {};
    value.sType = type;
    return value;
}

inline upsweep::vulkan::AttachInfo make_device() {
    upsweep::vulkan::AttachInfo host;
    host.adapter.get_instance_proc_addr = vkGetInstanceProcAddr;
    const auto instance = make<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    expect(vkCreateInstance(&instance, nullptr, &host.adapter.instance));
    std::uint32_t one = 1;
    expect(vkEnumeratePhysicalDevices(host.adapter.instance, &one, &host.adapter.physical_device));

    const float priority = 1;
    auto queue = make<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queue.queueCount = 1;
    queue.pQueuePriorities = &priority;
    auto device = make<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
    device.queueCreateInfoCount = 1;
    device.pQueueCreateInfos = &queue;
    expect(vkCreateDevice(host.adapter.physical_device, &device, nullptr, &host.device));
    return host;
}

inline VkBuffer make_mapped_buffer(const upsweep::vulkan::AttachInfo& host, VkDeviceSize bytes,
                                   void** mapped) {
    auto info = make<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = bytes;
    info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    VkBuffer buffer = VK_NULL_HANDLE;
    expect(vkCreateBuffer(host.device, &info, nullptr, &buffer));

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(host.device, buffer, &needs);
    VkPhysicalDeviceMemoryProperties offer;
    vkGetPhysicalDeviceMemoryProperties(host.adapter.physical_device, &offer);
    auto allocation = make<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
    allocation.allocationSize = needs.size;
    std::uint32_t& type = allocation.memoryTypeIndex;
    while ((needs.memoryTypeBits >> type & 1U) == 0 ||
           (offer.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) == 0) {
        ++type;
    }
    VkDeviceMemory memory = VK_NULL_HANDLE;
    expect(vkAllocateMemory(host.device, &allocation, nullptr, &memory));
    expect(vkBindBufferMemory(host.device, buffer, memory, 0));
    expect(vkMapMemory(host.device, memory, 0, VK_WHOLE_SIZE, 0, mapped));
    return buffer;
}

inline VkCommandBuffer begin_commands(VkDevice device) {
    const auto pool = make<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    auto info = make<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    info.commandBufferCount = 1;
    expect(vkCreateCommandPool(device, &pool, nullptr, &info.commandPool));
    VkCommandBuffer commands = VK_NULL_HANDLE;
    expect(vkAllocateCommandBuffers(device, &info, &commands));
    const auto begin = make<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    expect(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

inline void submit_and_wait(VkDevice device, VkCommandBuffer commands) {
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                     VK_ACCESS_SHADER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &to_host, 0, nullptr, 0, nullptr);
    expect(vkEndCommandBuffer(commands));
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device, 0, 0, &queue);
    auto submit = make<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands;
    expect(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    expect(vkQueueWaitIdle(queue));
}
