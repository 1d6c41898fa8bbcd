#include "spy.hpp"

#include <algorithm>
#include <mutex>

namespace upsweep::test {
namespace {

Spy* active = nullptr;

template <typename Argument>
void note_callbacks(const Argument& argument) {
    if constexpr (std::is_same_v<Argument, const VkAllocationCallbacks*>) {
        active->calls_without_callbacks += argument == nullptr ? 1 : 0;
    }
}

/// Kernels are compiled on several threads.
std::recursive_mutex calling;

template <auto* Entry, typename Function = std::remove_pointer_t<decltype(Entry)>>
struct Hook;

template <auto* Entry, typename Return, typename... Arguments>
struct Hook<Entry, Return(VKAPI_PTR*)(Arguments...)> {
    static inline std::string_view name;

    static Return forward(Arguments... arguments) {
        const auto found = active->replacements.find(Entry);
        if (found == active->replacements.end()) {
            return (*Entry)(arguments...);
        }
        return std::any_cast<Spy::Replacement<Entry>&>(found->second)(arguments...);
    }

    static Return VKAPI_CALL call(Arguments... arguments) {
        const std::scoped_lock lock(calling);
        active->calls.push_back(name);
        (note_callbacks(arguments), ...);
        active->live_objects -= name.starts_with("vkDestroy") ? 1 : 0;
        if constexpr (std::is_same_v<Return, VkResult>) {
            const bool creates = name.starts_with("vkCreate");
            if (creates || name.starts_with("vkAllocate")) {
                if (active->successes_left == 0) {
                    return active->failure;
                }
                --active->successes_left;
            }
            const VkResult result = forward(arguments...);
            active->live_objects += creates && result == VK_SUCCESS ? 1 : 0;
            return result;
        } else {
            forward(arguments...);
        }
    }
};

template <auto* Entry>
std::pair<const std::string_view, PFN_vkVoidFunction> hook(std::string_view name) {
    Hook<Entry>::name = name;
    return {name, reinterpret_cast<PFN_vkVoidFunction>(&Hook<Entry>::call)};
}

#define HOOK(function) hook<&(function)>(#function)

/// upsweep gets nothing that is not here: nothing that submits, waits, maps or allocates memory.
PFN_vkVoidFunction find_hook(const char* name) {
    static const std::map<std::string_view, PFN_vkVoidFunction> hooks = {
        HOOK(vkEnumerateDeviceExtensionProperties),
        HOOK(vkGetPhysicalDeviceFeatures),
        HOOK(vkGetPhysicalDeviceFeatures2),
        HOOK(vkGetPhysicalDeviceProperties),
        HOOK(vkGetPhysicalDeviceProperties2),
        HOOK(vkCreateDescriptorSetLayout),
        HOOK(vkDestroyDescriptorSetLayout),
        HOOK(vkCreatePipelineLayout),
        HOOK(vkDestroyPipelineLayout),
        HOOK(vkCreateShaderModule),
        HOOK(vkDestroyShaderModule),
        HOOK(vkCreateComputePipelines),
        HOOK(vkDestroyPipeline),
        HOOK(vkCreateDescriptorPool),
        HOOK(vkDestroyDescriptorPool),
        HOOK(vkAllocateDescriptorSets),
        HOOK(vkUpdateDescriptorSets),
        HOOK(vkSetDebugUtilsObjectNameEXT),
        HOOK(vkCmdBindPipeline),
        HOOK(vkCmdBindDescriptorSets),
        HOOK(vkCmdPushConstants),
        HOOK(vkCmdDispatch),
        HOOK(vkCmdPipelineBarrier),
        HOOK(vkCmdDispatchIndirect),
        HOOK(vkCmdPushDescriptorSetKHR),
        HOOK(vkCmdBeginDebugUtilsLabelEXT),
        HOOK(vkCmdEndDebugUtilsLabelEXT),
    };
    active->asked.insert(name);
    const auto found = hooks.find(name);
    return found == hooks.end() || active->withheld.contains(name) ? nullptr : found->second;
}

PFN_vkVoidFunction VKAPI_CALL get_device_proc_addr(VkDevice /*device*/, const char* name) {
    return find_hook(name);
}

PFN_vkVoidFunction VKAPI_CALL get_instance_proc_addr(VkInstance /*instance*/, const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr") {
        return reinterpret_cast<PFN_vkVoidFunction>(get_device_proc_addr);
    }
    return find_hook(name);
}

}  // namespace

Spy::Spy() : loader_(get_instance_proc_addr) {
    active = this;
}

Spy::~Spy() {
    active = nullptr;
}

vulkan::AttachInfo Spy::intercept(vulkan::AttachInfo info) const {
    info.adapter.get_instance_proc_addr = loader_;
    return info;
}

std::size_t Spy::count(std::string_view prefix) const {
    return std::ranges::count_if(calls, [&](auto name) { return name.starts_with(prefix); });
}

std::set<std::string_view> Spy::distinct(std::string_view prefix) const {
    std::set<std::string_view> names(calls.begin(), calls.end());
    std::erase_if(names, [&](auto name) { return !name.starts_with(prefix); });
    return names;
}

}  // namespace upsweep::test
