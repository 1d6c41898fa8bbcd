#pragma once

#include <cstdint>
#include <memory>

// A host that defines VK_NO_PROTOTYPES does so before it includes this header.
#include <vulkan/vulkan_core.h>

#include "upsweep/upsweep.hpp"

/// upsweep on a host's Vulkan device. It never submits, waits or allocates device memory, so it
/// cannot hang on a lost device. It keeps its entry points in a private table, and neither defines
/// nor references a `vk*` or `volk*` symbol.
namespace upsweep::vulkan {

/// The optional parts of Vulkan that upsweep can use. It needs none of them.
struct Features {
    /// `VkPhysicalDeviceFeatures::shaderFloat64`, for `Type::f64`.
    bool f64 = false;
    /// Both `subgroupSizeControl` and `computeFullSubgroups`, from Vulkan 1.3 or from 1.1 with
    /// VK_EXT_subgroup_size_control. The subgroup kernels need ballots and shuffles in compute,
    /// and full subgroups of one size. Without this feature they run only where the size is fixed:
    /// on NVIDIA, Apple, lavapipe and SwiftShader.
    bool subgroup_size_control = false;
    /// VK_KHR_push_descriptor. With it, encoders hold no Vulkan objects. Without it, each owns
    /// descriptor pools, which grow to the most sets ever in flight.
    bool push_descriptors = false;
};

/// What is known before the host creates its device.
struct Adapter {
    /// Every entry point comes from this, or from the `vkGetDeviceProcAddr` that it gives.
    PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    /// The instance's `VkApplicationInfo::apiVersion`. Subgroups need 1.1.
    std::uint32_t api_version = VK_API_VERSION_1_0;
};

/// The features that the adapter offers and that are worth enabling, less those that its driver is
/// known to get wrong. Refuses a null member.
Result<Features> recommended_features(const Adapter& adapter);

struct AttachInfo {
    Adapter adapter = {};
    VkDevice device = VK_NULL_HANDLE;
    /// What the host enabled on `device` and lets upsweep use.
    Features features = {};
    /// With `false`, no kernel has a subgroup operation.
    bool allow_subgroups = true;
    /// With `false`, no workgroup looks at another's progress.
    bool allow_single_pass = true;
    /// For `Dispatch::indirect`. Operations never dispatch indirectly, even with a GPU count.
    bool allow_indirect_dispatch = false;
    /// Names objects and labels operations. The instance has VK_EXT_debug_utils enabled.
    bool debug_labels = false;
    /// Used whenever a kernel or an operation is created. With it, or with allocation callbacks,
    /// `create` compiles on the calling thread alone, since those need not be safe for others.
    VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
    /// For every Vulkan object. The struct is copied.
    const VkAllocationCallbacks* allocation_callbacks = nullptr;
};

/// Threads may create operations and encoders from it at once. `create` compiles an operation's
/// kernels in parallel, on threads that end before it returns. On a driver that could crash on
/// that, it stays on the calling thread, and callers take turns. Destroy it before the `VkDevice`.
class Device : public upsweep::Device {
private:
    friend struct internal::Access;
    explicit Device(std::unique_ptr<internal::DeviceBackend> backend);
};

/// Compiles nothing. Refuses a null handle, an entry point that the loader lacks, a feature that
/// the adapter does not offer or that its driver breaks, and a driver that cannot compile kernels.
Result<Device> attach(const AttachInfo& info);

/// Records into the host's command buffers, and holds the descriptor sets that they use. Keep it
/// until their work is done.
///
/// A host that defers its commands must serve these through its loader function:
/// - `vkCmdBindPipeline`, `vkCmdPushConstants` and `vkCmdDispatch`;
/// - `vkCmdPipelineBarrier`, with one `VkMemoryBarrier` and no other;
/// - `vkCmdPushDescriptorSetKHR` with `push_descriptors`, or else `vkCmdBindDescriptorSets`, with
///   one set and no dynamic offsets;
/// - `vkCmdDispatchIndirect`, with `allow_indirect_dispatch`;
/// - `vkCmdBeginDebugUtilsLabelEXT` and `vkCmdEndDebugUtilsLabelEXT`, with `debug_labels`.
class Encoder : public upsweep::Encoder {
public:
    /// Makes no Vulkan call: descriptor pools come when a recording needs them.
    explicit Encoder(const Device& device);

    /// Later work goes into `command_buffer`, which is recording and outside a render pass. With
    /// `Capabilities::needs_own_command_buffer`, it has had none.
    /// `serial` is the host's own name for that work: a frame number, a tick, a timeline value.
    /// Serials need not ascend.
    void begin(VkCommandBuffer command_buffer, std::uint64_t serial);

    /// Recycles what was held for serials up to `completed_serial`. Their command buffers are done
    /// and will not be submitted again. If that covers the last `begin`, recording is refused until
    /// the next.
    void release(std::uint64_t completed_serial);
};

/// The buffer needs storage usage only. `size` counts bytes, and is not `VK_WHOLE_SIZE`.
Range range(VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size);

}  // namespace upsweep::vulkan
