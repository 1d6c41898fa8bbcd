#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "adapter.hpp"
#include "entry_points.hpp"
#include "upsweep/internal/vulkan_objects.hpp"

namespace upsweep::internal {

class VulkanKernel final : public KernelBackend {
public:
    VulkanKernel(const DeviceBackend& device, const KernelRequest& request,
                 Owned<VkPipeline> pipeline)
        : KernelBackend(device, request), pipeline_(std::move(pipeline)) {}

    [[nodiscard]] VkPipeline pipeline() const { return pipeline_.get(); }

private:
    Owned<VkPipeline> pipeline_;
};

/// All kernels share one layout, so an encoder can reserve descriptor sets by their number alone.
class VulkanDevice final : public DeviceBackend {
public:
    VulkanDevice(const vulkan::AttachInfo& info, const EntryPoints& vk, AdapterProfile adapter);

    Result<void> create_layouts();

    [[nodiscard]] Result<Kernels> create_kernels(Span<KernelRequest> requests) const override;

    /// Does nothing unless the host asked for labels.
    void set_name(VkObjectType type, std::uint64_t object, std::string_view name) const;

    [[nodiscard]] VkDevice handle() const { return device_; }
    [[nodiscard]] const EntryPoints& vk() const { return vk_; }
    [[nodiscard]] const VkAllocationCallbacks* callbacks() const {
        return callbacks_ ? &*callbacks_ : nullptr;
    }
    [[nodiscard]] std::uint32_t layout_bindings() const { return layout_bindings_; }
    [[nodiscard]] VkDescriptorSetLayout set_layout() const { return set_layout_.get(); }
    [[nodiscard]] VkPipelineLayout pipeline_layout() const { return pipeline_layout_.get(); }

private:
    [[nodiscard]] Result<std::unique_ptr<KernelBackend>> create_kernel(
        const KernelRequest& request) const;
    [[nodiscard]] Result<Owned<VkPipeline>> create_pipeline(VkShaderModule code, const char* name,
                                                            bool subgroups) const;

    VkDevice device_;
    EntryPoints vk_;
    VkPipelineCache pipeline_cache_;
    std::optional<VkAllocationCallbacks> callbacks_;
    SubgroupRequest subgroup_request_;
    /// The driver's, even where a test tells the planners of an emulated one.
    std::uint32_t subgroup_size_;
    VkSubgroupFeatureFlags subgroup_operations_;
    std::uint32_t layout_bindings_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> pipeline_layout_;
};

}  // namespace upsweep::internal
