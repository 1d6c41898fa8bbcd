#pragma once

#include <volk.h>

#include <cstddef>
#include <cstdint>

#include <upsweep/vulkan.hpp>

/// What any Vulkan host has before it meets upsweep. Its loader is volk, so every Vulkan function's
/// name is a global variable.
namespace example {

/// Both end the program.
[[noreturn]] void fail(const char* cause);
void check(VkResult result, const char* call);

/// What validation has reported on all hosts so far. The reports go to standard error.
unsigned validation_reports();

struct HostOptions {
    std::uint32_t api_version = VK_API_VERSION_1_1;
    /// Precise occlusion queries, and all that upsweep recommends. Otherwise no feature at all.
    bool enable_features = true;
    /// With synchronization checks.
    bool validate = true;
    /// VK_EXT_conditional_rendering, which needs Vulkan 1.1 here.
    bool conditional_rendering = false;
};

class Host {
public:
    explicit Host(const HostOptions& options);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    [[nodiscard]] VkDeviceMemory allocate(const VkMemoryRequirements& needs,
                                          VkMemoryPropertyFlags flags) const;

    std::uint32_t api_version;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    upsweep::vulkan::Features features;
    std::uint32_t queue_family = 0;
    VkQueue queue = VK_NULL_HANDLE;
    VolkDeviceTable functions = {};

private:
    void create_instance(bool validate);
    void choose_device();
    void create_device(const HostOptions& options);

    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

/// Mapped, and zero at first. It has no handle if its size is 0.
class Buffer {
public:
    Buffer(const Host& host, VkDeviceSize bytes,
           VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer();

    [[nodiscard]] VkBuffer handle() const { return buffer_; }
    [[nodiscard]] upsweep::Range range() const {
        return upsweep::vulkan::range(buffer_, 0, bytes_);
    }
    template <typename T>
    [[nodiscard]] T* data() const {
        return static_cast<T*>(mapped_);
    }

private:
    VkDevice device_;
    VkDeviceSize bytes_;
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    void* mapped_ = nullptr;
};

/// A command buffer with a pool and a fence of its own.
class Commands {
public:
    explicit Commands(const Host& host);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    VkCommandBuffer begin();
    /// Also shows what compute shaders wrote to the CPU.
    void end();
    void submit();
    /// Returns at once if nothing is pending.
    void wait();

private:
    const Host& host_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer buffer_ = VK_NULL_HANDLE;
    VkFence fence_ = VK_NULL_HANDLE;
};

}  // namespace example
