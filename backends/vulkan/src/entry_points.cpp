#include "entry_points.hpp"

#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {

Result<EntryPoints> load_entry_points(const vulkan::AttachInfo& info) {
    EntryPoints vk;
    EntryPointLoader<VkInstance> from_instance(info.adapter.get_instance_proc_addr,
                                               info.adapter.instance);
    PFN_vkGetDeviceProcAddr get_device_proc_addr = nullptr;
    from_instance(get_device_proc_addr, "vkGetDeviceProcAddr");
    if (info.debug_labels) {
        from_instance(vk.set_name, "vkSetDebugUtilsObjectNameEXT");
        from_instance(vk.begin_label, "vkCmdBeginDebugUtilsLabelEXT");
        from_instance(vk.end_label, "vkCmdEndDebugUtilsLabelEXT");
    }
    UPSWEEP_TRY(from_instance.status());

    EntryPointLoader<VkDevice> load(get_device_proc_addr, info.device);
    load(vk.create_set_layout, "vkCreateDescriptorSetLayout");
    load(vk.destroy_set_layout, "vkDestroyDescriptorSetLayout");
    load(vk.create_pipeline_layout, "vkCreatePipelineLayout");
    load(vk.destroy_pipeline_layout, "vkDestroyPipelineLayout");
    load(vk.create_shader_module, "vkCreateShaderModule");
    load(vk.destroy_shader_module, "vkDestroyShaderModule");
    load(vk.create_pipelines, "vkCreateComputePipelines");
    load(vk.destroy_pipeline, "vkDestroyPipeline");
    load(vk.bind_pipeline, "vkCmdBindPipeline");
    load(vk.push_constants, "vkCmdPushConstants");
    load(vk.dispatch, "vkCmdDispatch");
    load(vk.pipeline_barrier, "vkCmdPipelineBarrier");
    if (info.features.push_descriptors) {
        load(vk.push_descriptors, "vkCmdPushDescriptorSetKHR");
    } else {
        load(vk.create_pool, "vkCreateDescriptorPool");
        load(vk.destroy_pool, "vkDestroyDescriptorPool");
        load(vk.allocate_sets, "vkAllocateDescriptorSets");
        load(vk.update_sets, "vkUpdateDescriptorSets");
        load(vk.bind_sets, "vkCmdBindDescriptorSets");
    }
    if (info.allow_indirect_dispatch) {
        load(vk.dispatch_indirect, "vkCmdDispatchIndirect");
    }
    UPSWEEP_TRY(load.status());
    return vk;
}

}  // namespace upsweep::internal
