#pragma once

#include "upsweep/internal/errors.hpp"
#include "upsweep/vulkan.hpp"

namespace upsweep::internal {

/// Takes functions from a host's loader, and remembers the first that it lacks.
template <typename Handle>
class EntryPointLoader {
public:
    using GetProcAddr = PFN_vkVoidFunction(VKAPI_PTR*)(Handle, const char*);

    EntryPointLoader(GetProcAddr get_proc_addr, Handle handle)
        : get_proc_addr_(get_proc_addr), handle_(handle) {}

    template <typename Function>
    void operator()(Function& function, const char* name) {
        function = reinterpret_cast<Function>(get_proc_addr_(handle_, name));
        missing_ = missing_ == nullptr && function == nullptr ? name : missing_;
    }

    Result<void> status() const {
        return missing_ == nullptr ? Result<void>()
                                   : invalid("get_instance_proc_addr", "gives no ", missing_);
    }

private:
    GetProcAddr get_proc_addr_;
    Handle handle_;
    /// The first.
    const char* missing_ = nullptr;
};

/// Every device function that upsweep calls.
struct EntryPoints {
    PFN_vkCreateDescriptorSetLayout create_set_layout = nullptr;
    PFN_vkDestroyDescriptorSetLayout destroy_set_layout = nullptr;
    PFN_vkCreatePipelineLayout create_pipeline_layout = nullptr;
    PFN_vkDestroyPipelineLayout destroy_pipeline_layout = nullptr;
    PFN_vkCreateShaderModule create_shader_module = nullptr;
    PFN_vkDestroyShaderModule destroy_shader_module = nullptr;
    PFN_vkCreateComputePipelines create_pipelines = nullptr;
    PFN_vkDestroyPipeline destroy_pipeline = nullptr;
    PFN_vkCmdBindPipeline bind_pipeline = nullptr;
    PFN_vkCmdPushConstants push_constants = nullptr;
    PFN_vkCmdDispatch dispatch = nullptr;
    PFN_vkCmdPipelineBarrier pipeline_barrier = nullptr;

    /// Without push descriptors.
    PFN_vkCreateDescriptorPool create_pool = nullptr;
    PFN_vkDestroyDescriptorPool destroy_pool = nullptr;
    PFN_vkAllocateDescriptorSets allocate_sets = nullptr;
    PFN_vkUpdateDescriptorSets update_sets = nullptr;
    PFN_vkCmdBindDescriptorSets bind_sets = nullptr;

    /// Null unless the host opted in.
    PFN_vkCmdPushDescriptorSetKHR push_descriptors = nullptr;
    PFN_vkCmdDispatchIndirect dispatch_indirect = nullptr;
    PFN_vkSetDebugUtilsObjectNameEXT set_name = nullptr;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label = nullptr;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label = nullptr;
};

Result<EntryPoints> load_entry_points(const vulkan::AttachInfo& info);

}  // namespace upsweep::internal
