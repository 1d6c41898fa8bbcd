#include "device.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <thread>
#include <vector>

#include "dead_code.hpp"
#include "module_interface.hpp"
#include "shader_checks.hpp"
#include "specialization.hpp"
#include "spirv_words.hpp"
#include "upsweep/internal/driver_faults.hpp"
#include "zero_comparisons.hpp"

namespace upsweep::internal {

VulkanDevice::VulkanDevice(const vulkan::AttachInfo& info, const EntryPoints& vk,
                           AdapterProfile adapter)
    : DeviceBackend(std::move(adapter.profile)),
      device_(info.device),
      vk_(vk),
      pipeline_cache_(info.pipeline_cache),
      subgroup_request_(adapter.subgroup_request),
      subgroup_size_(profile().capabilities.subgroup_size),
      subgroup_operations_(subgroup_size_ != 0 ? adapter.subgroup_operations : 0),
      layout_bindings_(std::min(profile().capabilities.max_storage_buffers, max_bindings)) {
    if (info.allocation_callbacks != nullptr) {
        callbacks_ = *info.allocation_callbacks;
    }
}

Result<void> VulkanDevice::create_layouts() {
    std::array<VkDescriptorSetLayoutBinding, max_bindings> bindings = {};
    for (std::uint32_t i = 0; i < layout_bindings_; ++i) {
        bindings[i] = {i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT,
                       nullptr};
    }
    auto set = vk_struct<VkDescriptorSetLayoutCreateInfo>(
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
    if (vk_.push_descriptors != nullptr) {
        set.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR;
    }
    set.bindingCount = layout_bindings_;
    set.pBindings = bindings.data();
    UPSWEEP_TRY(set_layout_.create(device_, vk_.create_set_layout, vk_.destroy_set_layout, set,
                                   "vkCreateDescriptorSetLayout", callbacks()));
    set_name(VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, bits_of(set_layout()), "set layout");

    VkDescriptorSetLayout only_set = set_layout();
    const VkPushConstantRange constants = {VK_SHADER_STAGE_COMPUTE_BIT, 0, max_constant_bytes};
    auto layout =
        vk_struct<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
    layout.setLayoutCount = 1;
    layout.pSetLayouts = &only_set;
    layout.pushConstantRangeCount = 1;
    layout.pPushConstantRanges = &constants;
    UPSWEEP_TRY(pipeline_layout_.create(device_, vk_.create_pipeline_layout,
                                        vk_.destroy_pipeline_layout, layout,
                                        "vkCreatePipelineLayout", callbacks()));
    set_name(VK_OBJECT_TYPE_PIPELINE_LAYOUT, bits_of(pipeline_layout()), "pipeline layout");
    return {};
}

/// NVIDIA's driver compiles the pipelines of one call in turn, so each kernel gets a thread.
Result<Kernels> VulkanDevice::create_kernels(Span<KernelRequest> requests) const {
    // The host's cache may be externally synchronized, and its callbacks for its own threads only.
    const bool side_by_side = pipeline_cache_ == VK_NULL_HANDLE && !callbacks_;
    std::vector<Result<std::unique_ptr<KernelBackend>>> results;
    results.reserve(requests.size());
    std::vector<std::thread> threads;
    for (const KernelRequest& request : requests) {
        auto& result = results.emplace_back(std::unique_ptr<KernelBackend>());
        const auto compile = [this, &result, &request] { result = create_kernel(request); };
        if (side_by_side && results.size() < requests.size()) {
            threads.emplace_back(compile);
        } else {
            compile();
        }
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    Kernels kernels;
    for (auto& result : results) {
        UPSWEEP_TRY(result);
        kernels.push_back(*std::move(result));
    }
    return kernels;
}

Result<std::unique_ptr<KernelBackend>> VulkanDevice::create_kernel(
    const KernelRequest& request) const {
    const auto& [shader, options, wiring] = request;
    if (shader.spirv.size() <= spirv::header_words) {
        return invalid("shader", shader.name, " has no SPIR-V");
    }
    const std::vector<std::uint32_t> specialized = specialize(shader.spirv, options.specialization);
    std::vector<std::uint32_t> words =
        settle_interface(wiring ? drop_dead_code(specialized) : specialized, wiring);
    if (has_fault(profile(), DriverFault::wrong_zero_comparison)) {
        words = without_zero_comparisons(words);
    }
    const Capabilities& limits = profile().capabilities;
    UPSWEEP_TRY(check_module(shader.name, words,
                             {limits.f64, subgroup_operations_, limits.max_invocations,
                              options.subgroups ? std::max(subgroup_size_, 1U) : 1}));
    auto info = vk_struct<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    info.codeSize = words.size() * sizeof(std::uint32_t);
    info.pCode = words.data();
    Owned<VkShaderModule> code;
    UPSWEEP_TRY(code.create(device_, vk_.create_shader_module, vk_.destroy_shader_module, info,
                            std::string("vkCreateShaderModule for ") + shader.name, callbacks()));
    set_name(VK_OBJECT_TYPE_SHADER_MODULE, bits_of(code.get()), shader.name);

    auto pipeline = create_pipeline(code.get(), shader.name, options.subgroups);
    UPSWEEP_TRY(pipeline);
    set_name(VK_OBJECT_TYPE_PIPELINE, bits_of(pipeline->get()), shader.name);
    return {std::make_unique<VulkanKernel>(*this, request, std::move(*pipeline))};
}

Result<Owned<VkPipeline>> VulkanDevice::create_pipeline(VkShaderModule code, const char* name,
                                                        bool subgroups) const {
    auto size = vk_struct<VkPipelineShaderStageRequiredSubgroupSizeCreateInfoEXT>(
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT);
    size.requiredSubgroupSize = subgroup_size_;

    auto info =
        vk_struct<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
    info.layout = pipeline_layout();
    info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    info.stage.module = code;
    info.stage.pName = "main";
    if (subgroups && subgroup_request_ != SubgroupRequest::none) {
        info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT_EXT;
        info.stage.pNext = subgroup_request_ == SubgroupRequest::full_and_size ? &size : nullptr;
    }
    VkPipeline pipeline = VK_NULL_HANDLE;
    UPSWEEP_TRY(
        check_vk(vk_.create_pipelines(device_, pipeline_cache_, 1, &info, callbacks(), &pipeline),
                 std::string("vkCreateComputePipelines for ") + name));
    return Owned<VkPipeline>(device_, pipeline, vk_.destroy_pipeline, callbacks());
}

void VulkanDevice::set_name(VkObjectType type, std::uint64_t object, std::string_view name) const {
    if (vk_.set_name == nullptr) {
        return;
    }
    const std::string text = std::string("upsweep ").append(name);
    auto info = vk_struct<VkDebugUtilsObjectNameInfoEXT>(
        VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT);
    info.objectType = type;
    info.objectHandle = object;
    info.pObjectName = text.c_str();
    // An object that could not be named still works.
    vk_.set_name(device_, &info);
}

}  // namespace upsweep::internal

namespace upsweep::vulkan {

Device::Device(std::unique_ptr<internal::DeviceBackend> backend)
    : upsweep::Device(std::move(backend)) {}

Result<Device> attach(const AttachInfo& info) {
    auto adapter = internal::profile_adapter(info);
    UPSWEEP_TRY(adapter);
    if (info.device == VK_NULL_HANDLE) {
        return internal::invalid("device", "is null");
    }
    const auto vk = internal::load_entry_points(info);
    UPSWEEP_TRY(vk);
    auto device = std::make_unique<internal::VulkanDevice>(info, *vk, std::move(*adapter));
    UPSWEEP_TRY(device->create_layouts());
    return internal::Access::wrap<Device>(std::move(device));
}

Range range(VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size) {
    return {internal::bits_of(buffer), offset, size};
}

}  // namespace upsweep::vulkan
